package playlog.imports;

import java.time.Instant;
import java.time.ZoneId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import playlog.event.Play;

/** What the files themselves leave open. Null means not given. */
record ReadOptions(
        @Nullable UUID user,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable ZoneId zone,
        Times.@Nullable DateOrder dateOrder) {
    static final ReadOptions NONE = new ReadOptions(null, null, null, null, null);

    void requireInWindow(Play play) throws LeftOutException {
        if (from != null && play.timestamp().isBefore(from)) {
            throw new LeftOutException("began before --from");
        }
        if (to != null && !play.timestamp().isBefore(to)) {
            throw new LeftOutException("began at or after --to");
        }
    }
}
