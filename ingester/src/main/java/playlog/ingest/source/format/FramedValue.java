package playlog.ingest.source.format;

import com.google.common.base.Preconditions;
import com.google.protobuf.CodedInputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.utils.internals.ByteUtils;
import playlog.format.InvalidEventException;
import playlog.format.json.JsonRecords;
import playlog.ingest.source.registry.SchemaId;

/**
 * A record's value with Schema Registry's framing taken apart.
 *
 * @param messagePath for Protobuf, the message's index among its file's, then among that message's, and so on
 * @param start where the payload begins
 */
@SuppressWarnings("ArrayRecordComponent")
public record FramedValue(SchemaId schema, List<Integer> messagePath, byte[] bytes, int start) {
    /** Newer clients can put the framing in this header, and the payload alone in the value. */
    private static final String HEADER = "__value_schema_id";

    private static final byte NUMBER_FOLLOWS = 0;
    private static final byte GUID_FOLLOWS = 1;
    private static final List<Integer> FIRST_MESSAGE = List.of(0);

    public static FramedValue of(ConsumerRecord<?, byte[]> record, SourceFormat format) throws InvalidEventException {
        Header header = record.headers().lastHeader(HEADER);
        boolean inHeader = header != null && header.value() != null;
        ByteBuffer framing = ByteBuffer.wrap(inHeader ? header.value() : record.value());
        try {
            SchemaId schema = switch (framing.get()) {
                case NUMBER_FOLLOWS -> new SchemaId.Serial(framing.getInt());
                case GUID_FOLLOWS -> new SchemaId.Guid(new UUID(framing.getLong(), framing.getLong()));
                default -> throw notFramed(format);
            };
            List<Integer> path = format == SourceFormat.PROTOBUF ? messagePath(framing) : FIRST_MESSAGE;
            return new FramedValue(schema, path, record.value(), inHeader ? 0 : framing.position());
        } catch (BufferUnderflowException | IllegalArgumentException _) {
            throw notFramed(format);
        }
    }

    CodedInputStream payload() {
        return CodedInputStream.newInstance(bytes, start, bytes.length - start);
    }

    private static List<Integer> messagePath(ByteBuffer framing) {
        int length = ByteUtils.readVarint(framing);
        Preconditions.checkArgument(length >= 0 && length <= JsonRecords.MAX_NESTING);
        List<Integer> path = new ArrayList<>(length);
        for (int i = 0; i < length; i++) {
            path.add(ByteUtils.readVarint(framing));
        }
        return length == 0 ? FIRST_MESSAGE : path;
    }

    private static InvalidEventException notFramed(SourceFormat format) {
        return new InvalidEventException(format.toString(), "is not in Schema Registry framing");
    }
}
