package playlog.importer.layout;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import playlog.format.UserIds;
import playlog.importer.parse.AbortImportException;

/** Resolves the user of each row in one file. {@code --user} supplies a missing id, and never replaces one. */
public final class UserResolver {
    private final @Nullable String user;
    private @Nullable String foreignName;

    public UserResolver(@Nullable UUID user) {
        this.user = user == null ? null : user.toString();
    }

    /** The user id for a row whose user column holds this text: a UUID, another service's user name, or nothing. */
    String of(String text) {
        if (UserIds.parse(text) != null) {
            require(text);
            return text;
        }
        if (user == null) {
            throw new AbortImportException(
                    "the row does not give its listener's id. Pass --user with that UUID.", true);
        }
        if (foreignName == null && !text.isEmpty()) {
            foreignName = text;
        } else if (!text.isEmpty() && !text.equals(foreignName)) {
            throw new AbortImportException(
                    "the file holds a second listener's plays. Split it by listener, or put their UUIDs in its user column.");
        }
        return user;
    }

    void require(String id) {
        if (user != null && !user.equalsIgnoreCase(id) && UserIds.parse(id) != null) {
            throw new AbortImportException(
                    "the row belongs to another user than --user. Leave --user out to import each row for its own user.");
        }
    }

    boolean isGiven() {
        return user != null;
    }
}
