package playlog.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import playlog.cli.FailureException;
import playlog.format.InvalidEventException;
import playlog.format.UserIdType;
import playlog.format.json.JsonEventWriter;
import playlog.ingest.source.registry.RegisteredSchema;
import playlog.ingest.source.registry.SchemaId;
import playlog.ingest.source.registry.SchemaRegistry;

/** Source files and records made from text, and a registry in memory. */
public final class SourceFixture implements SchemaRegistry {
    public static final Instant NOW = Instant.parse("2026-06-15T12:00:00Z");
    public final Map<Integer, RegisteredSchema> schemas = new ConcurrentHashMap<>();
    public volatile boolean down;

    public static SourceFile file(String yaml) {
        return file(yaml.getBytes(UTF_8));
    }

    public static SourceFile file(byte[] yaml) {
        try {
            Path path = Files.write(Files.createTempFile("source", ".yaml"), yaml);
            try {
                return SourceFileParser.read(path);
            } finally {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public SourceReader reader(String yaml) {
        return new SourceReader(file(yaml), UserIdType.TEXT, () -> this);
    }

    public SourceFixture register(int id, String type, String text, RegisteredSchema... references) {
        schemas.put(id, new RegisteredSchema(Integer.toString(id), type, text, List.of(references)));
        return this;
    }

    @Override
    public RegisteredSchema fetch(SchemaId id) throws InvalidEventException {
        if (down) {
            throw new FailureException("The registry is down.");
        }
        RegisteredSchema schema = schemas.get(
                id instanceof SchemaId.Serial serial
                        ? serial.id()
                        : (int) ((SchemaId.Guid) id).id().getLeastSignificantBits());
        if (schema == null) {
            throw new InvalidEventException(RegisteredSchema.SUBJECT, id + " is not in the registry");
        }
        return schema;
    }

    public static byte[] framed(int id, byte[]... parts) {
        return Bytes.concat(new byte[1], Ints.toByteArray(id), Bytes.concat(parts));
    }

    public static ConsumerRecord<byte[], byte[]> record(byte[] key, byte[] value) {
        return new ConsumerRecord<>(
                "playback",
                0,
                0,
                0,
                TimestampType.CREATE_TIME,
                -1,
                value == null ? -1 : value.length,
                key,
                value,
                new RecordHeaders(),
                Optional.empty());
    }

    public static String read(SourceReader reader, byte[] value) {
        return read(reader, record(null, value));
    }

    /** The play as an event with ' for ", or the reason for its rejection, or PASSED_OVER. */
    public static String read(SourceReader reader, ConsumerRecord<byte[], byte[]> record) {
        SourceReader.Result result = reader.readFetchingSchema(record, NOW);
        if (result instanceof SourceReader.Mapped mapped) {
            return new String(JsonEventWriter.toJson(mapped.play()), UTF_8).replace('"', '\'');
        }
        return result instanceof SourceReader.Rejected rejected
                ? rejected.reason().getMessage()
                : result.toString();
    }
}
