package playlog.model;

import java.time.Instant;
import java.util.List;

/**
 * What tells a play from its user's other plays. A key column cannot be null, so an unknown performer or album title is
 * empty and an unknown album year or number is 0.
 *
 * @param timestamp when the play began, in whole milliseconds
 */
public record PlayKey(Instant timestamp, String title, String performer, String albumTitle, int albumYear, int number)
        implements Key {
    @Override
    public List<Object> parts() {
        return List.of(timestamp, title, performer, albumTitle, albumYear, number);
    }
}
