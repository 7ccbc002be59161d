package playlog.format;

import org.jspecify.annotations.Nullable;
import playlog.model.UserId;

/** Which texts are user ids, and the key of each. */
public interface UserIds {
    /** Null if the text breaks the {@link #rule}. */
    @Nullable
    UserId parse(String text);

    /** The same for an event's field, where a UUID may have white space around it. */
    default @Nullable UserId parseField(String text) {
        return parse(text);
    }

    /** What an id must be, as the rest of a sentence. */
    String rule();
}
