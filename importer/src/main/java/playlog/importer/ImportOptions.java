package playlog.importer;

import java.time.Instant;
import java.time.ZoneId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import playlog.importer.layout.SkippedRowException;
import playlog.importer.parse.TimestampParser;
import playlog.model.Play;

/** The options that affect how rows are read. Null means not given. */
record ImportOptions(
        @Nullable UUID user,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable ZoneId zone,
        TimestampParser.@Nullable DateOrder dateOrder) {
    static final ImportOptions NONE = new ImportOptions(null, null, null, null, null);

    void requireInWindow(Play play) throws SkippedRowException {
        if (from != null && play.timestamp().isBefore(from)) {
            throw new SkippedRowException("began before --from");
        }
        if (to != null && !play.timestamp().isBefore(to)) {
            throw new SkippedRowException("began at or after --to");
        }
    }
}
