package playlog.importer;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import playlog.format.UserIdType;
import playlog.format.UserIds;
import playlog.importer.layout.SkippedRowException;
import playlog.importer.parse.TimestampParser;
import playlog.model.Play;
import playlog.model.UserId;

/** The options that affect how rows are read. Null means not given. */
record ImportOptions(
        UserIds ids,
        @Nullable UserId user,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable ZoneId zone,
        TimestampParser.@Nullable DateOrder dateOrder) {
    static final ImportOptions NONE = new ImportOptions(UserIdType.UUID, null, null, null, null, null);

    void requireInWindow(Play play) throws SkippedRowException {
        if (from != null && play.timestamp().isBefore(from)) {
            throw new SkippedRowException("began before --from");
        }
        if (to != null && !play.timestamp().isBefore(to)) {
            throw new SkippedRowException("began at or after --to");
        }
    }
}
