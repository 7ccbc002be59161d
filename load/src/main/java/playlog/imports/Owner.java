package playlog.imports;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import playlog.event.UserIds;

/** Whose rows one file holds. {@code --user} supplies a missing id, and never replaces the one a row has. */
final class Owner {
    private final @Nullable String user;
    private @Nullable String foreignName;

    Owner(@Nullable UUID user) {
        this.user = user == null ? null : user.toString();
    }

    /** The user id for a row that names its listener by this text: our id, another service's, or nothing. */
    String of(String text) {
        if (UserIds.parse(text) != null) {
            require(text);
            return text;
        }
        if (user == null) {
            throw new RowException("the row does not give its listener's id. Pass --user with that UUID.", true);
        }
        if (foreignName == null && !text.isEmpty()) {
            foreignName = text;
        } else if (!text.isEmpty() && !text.equals(foreignName)) {
            throw new RowException(
                    "the file holds a second listener's plays. Split it by listener, or put their UUIDs in its user column.");
        }
        return user;
    }

    void require(String id) {
        if (user != null && !user.equalsIgnoreCase(id) && UserIds.parse(id) != null) {
            throw new RowException(
                    "the row belongs to another user than --user. Leave --user out to import each row for its own user.");
        }
    }

    boolean isGiven() {
        return user != null;
    }
}
