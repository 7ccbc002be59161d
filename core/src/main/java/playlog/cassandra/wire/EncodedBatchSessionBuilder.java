package playlog.cassandra.wire;

import com.datastax.dse.protocol.internal.DseProtocolV1ClientCodecs;
import com.datastax.dse.protocol.internal.DseProtocolV2ClientCodecs;
import com.datastax.dse.protocol.internal.ProtocolV4ClientCodecsForDse;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.session.ProgrammaticArguments;
import com.datastax.oss.driver.internal.core.context.DefaultDriverContext;
import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.FrameCodec.CodecGroup;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolV5ClientCodecs;
import io.netty.buffer.ByteBuf;
import java.util.List;

/** Builds a session that can send an {@link EncodedBatch}. A context of one's own is how the driver lets a part be replaced. */
public final class EncodedBatchSessionBuilder extends CqlSessionBuilder {
    /** Versions 4 and 5, and DSE's two, which the driver tries first whatever the server. */
    private static final List<CodecGroup> PROTOCOLS = List.of(
            new ProtocolV4ClientCodecsForDse(),
            new ProtocolV5ClientCodecs(),
            new DseProtocolV1ClientCodecs(),
            new DseProtocolV2ClientCodecs());

    @Override
    protected DriverContext buildContext(DriverConfigLoader config, ProgrammaticArguments arguments) {
        return new DefaultDriverContext(config, arguments) {
            @Override
            protected FrameCodec<ByteBuf> buildFrameCodec() {
                return new FrameCodec<>(
                        getPrimitiveCodec(),
                        getCompressor(),
                        codecs ->
                                PROTOCOLS.forEach(protocol -> protocol.registerCodecs(new WithEncodedBatches(codecs))));
            }
        };
    }

    private record WithEncodedBatches(CodecGroup.Registry codecs) implements CodecGroup.Registry {
        @Override
        public CodecGroup.Registry addCodec(Message.Codec codec) {
            return addEncoder(codec).addDecoder(codec);
        }

        @Override
        public CodecGroup.Registry addEncoder(Message.Codec codec) {
            codecs.addEncoder(
                    codec.opcode == ProtocolConstants.Opcode.BATCH
                            ? new EncodedBatch.Encoder(codec.protocolVersion)
                            : codec);
            return this;
        }

        @Override
        public CodecGroup.Registry addDecoder(Message.Codec codec) {
            codecs.addDecoder(codec);
            return this;
        }
    }
}
