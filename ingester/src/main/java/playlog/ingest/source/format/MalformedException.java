package playlog.ingest.source.format;

import java.io.IOException;
import playlog.format.InvalidEventException;
import playlog.format.json.JsonRecords;
import playlog.ingest.source.registry.SchemaId;

/** A binary payload does not fit its schema. The message quotes no value. */
final class MalformedException extends IOException {
    private static final long serialVersionUID = 1;

    MalformedException(String problem) {
        super(problem);
    }

    static MalformedException tooComplex() {
        return new MalformedException("has too many values, or nesting deeper than " + JsonRecords.MAX_NESTING);
    }

    static InvalidEventException rejection(SourceFormat format, SchemaId schema, IOException failure) {
        String problem = failure instanceof MalformedException ? failure.getMessage() : "is cut short or malformed";
        return new InvalidEventException(format.toString(), "%s (schema %s)".formatted(problem, schema));
    }
}
