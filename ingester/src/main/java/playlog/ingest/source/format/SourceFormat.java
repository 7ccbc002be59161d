package playlog.ingest.source.format;

import com.google.common.base.Ascii;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import java.io.IOException;
import java.util.Locale;
import playlog.cli.FailureException;
import playlog.format.InvalidEventException;
import playlog.ingest.source.registry.RegisteredSchema;

/** How a source's values are encoded. */
public enum SourceFormat {
    JSON,
    AVRO,
    PROTOBUF;

    /** The reader of an Avro or Protobuf schema's records. */
    public ValueReader compile(RegisteredSchema schema, PathTree paths) throws InvalidEventException {
        if (!schema.type().equals(name())) {
            throw new InvalidEventException(
                    RegisteredSchema.SUBJECT, "%s is not %s, the source's format".formatted(schema.name(), this));
        }
        try {
            return this == AVRO ? new AvroReader(schema, paths) : new ProtobufReader(ProtobufFiles.link(schema), paths);
        } catch (IOException | DescriptorValidationException | RuntimeException | StackOverflowError e) {
            // The parsers recurse as deep as a schema nests, and throw many kinds of exception.
            throw new InvalidEventException(
                    RegisteredSchema.SUBJECT,
                    "%s cannot be read (%s)"
                            .formatted(schema.name(), Ascii.truncate(FailureException.rootMessage(e), 200, "...")));
        }
    }

    /** As a source file spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
