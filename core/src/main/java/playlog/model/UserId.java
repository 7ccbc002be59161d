package playlog.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A user: the key in the tables, and the id in events and URLs.
 *
 * @param text the id, or null if that is the key in its canonical form
 */
public record UserId(UUID key, @Nullable String text) {
    public UserId(UUID key) {
        this(key, null);
    }

    /** The id in events and URLs. */
    @Override
    public String toString() {
        return text == null ? key.toString() : text;
    }
}
