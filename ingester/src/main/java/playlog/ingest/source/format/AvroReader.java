package playlog.ingest.source.format;

import java.io.IOException;
import java.util.List;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import playlog.format.InvalidEventException;
import playlog.ingest.source.registry.RegisteredSchema;

/** Reads Avro records. Each path is resolved against the schema once. */
final class AvroReader implements ValueReader {
    private interface Step {
        void read(AvroInput input, @Nullable Object[] slots) throws IOException;
    }

    private final Step root;

    AvroReader(RegisteredSchema schema, PathTree paths) {
        Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
        schema.references().forEach(reference -> parser.parse(reference.text()));
        root = compile(parser.parse(schema.text()), paths);
    }

    @Override
    public void read(FramedValue value, @Nullable Object[] slots) throws InvalidEventException {
        try {
            AvroInput input = new AvroInput(value);
            root.read(input, slots);
            input.requireEnd();
        } catch (IOException e) {
            throw MalformedException.rejection(SourceFormat.AVRO, value.schema(), e);
        }
    }

    private static Step compile(Schema schema, @Nullable PathTree node) {
        if (node == null) {
            return (input, _) -> input.skip(schema);
        }
        if (schema.getType() == Schema.Type.UNION) {
            List<Step> branches = schema.getTypes().stream()
                    .map(branch -> compile(branch, node))
                    .toList();
            return (input, slots) -> input.choose(branches).read(input, slots);
        }
        if (node.isSelected() || schema.getType() != Schema.Type.RECORD) {
            return (input, slots) -> node.fill(input.read(schema), slots);
        }
        Step[] fields = schema.getFields().stream()
                .map(field -> compile(field.schema(), node.child(field.name())))
                .toArray(Step[]::new);
        return (input, slots) -> {
            for (Step field : fields) {
                field.read(input, slots);
            }
        };
    }
}
