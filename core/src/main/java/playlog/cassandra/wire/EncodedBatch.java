package playlog.cassandra.wire;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.PrimitiveCodec;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.request.Batch;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import playlog.cassandra.Mutation;

/**
 * Sends statements that are already in their {@link StatementEncoder} form. The driver would want a dozen objects for each, only to
 * copy the values out again. So they pass through it as the values of one placeholder statement, and its encoder for batches
 * is replaced by one that writes them as they are.
 */
public final class EncodedBatch {
    private static final String PLACEHOLDER = "statements in wire form";

    private EncodedBatch() {}

    /** One unlogged batch, routed by its first mutation. */
    public static BatchStatement of(CqlIdentifier keyspace, List<Mutation> mutations) {
        List<Object> parts = new ArrayList<>();
        parts.add(ByteBuffer.allocate(Short.BYTES).putShort(0, (short) Mutation.rows(mutations)));
        for (Mutation mutation : mutations) {
            parts.add(mutation.wire().get());
        }
        return BatchStatement.builder(BatchType.UNLOGGED)
                .addStatement(SimpleStatement.newInstance(PLACEHOLDER, parts.toArray()))
                .setRoutingKeyspace(keyspace)
                .setRoutingKey(mutations.get(0).partitionKey())
                .build();
    }

    /** Encodes these batches, and leaves any other to the driver's encoder. */
    static final class Encoder extends Batch.Codec {
        Encoder(int protocolVersion) {
            super(protocolVersion);
        }

        @Override
        public int encodedSize(Message message) {
            Batch batch = (Batch) message;
            if (!isEncoded(batch)) {
                return super.encodedSize(batch);
            }
            int size = Byte.BYTES + Short.BYTES + flagsBytes();
            for (ByteBuffer part : batch.values.get(0)) {
                size += part.remaining();
            }
            return size;
        }

        @Override
        public <B> void encode(B target, Message message, PrimitiveCodec<B> primitives) {
            Batch batch = (Batch) message;
            if (!isEncoded(batch)) {
                super.encode(target, batch, primitives);
                return;
            }
            ByteBuf frame = ((ByteBuf) target).writeByte(batch.type);
            for (ByteBuffer part : batch.values.get(0)) {
                frame.writeBytes(part.duplicate());
            }
            // No flag applies: each statement has its own write time, and none is conditional.
            frame.writeShort(batch.consistency).writeZero(flagsBytes());
        }

        private int flagsBytes() {
            return protocolVersion >= ProtocolConstants.Version.V5 ? Integer.BYTES : Byte.BYTES;
        }

        private static boolean isEncoded(Batch batch) {
            return batch.queriesOrIds.contains(PLACEHOLDER);
        }
    }
}
