package playlog.importer.layout;

import org.jspecify.annotations.Nullable;
import playlog.format.UserIds;
import playlog.format.Uuids;
import playlog.importer.parse.AbortImportException;
import playlog.model.UserId;

/** Resolves the user of each row in one file. {@code --user} supplies a missing id, and never replaces one. */
public final class UserResolver {
    private final UserIds ids;
    private final @Nullable UserId user;
    private @Nullable String foreignName;

    public UserResolver(UserIds ids, @Nullable UserId user) {
        this.ids = ids;
        this.user = user;
    }

    UserIds ids() {
        return ids;
    }

    /**
     * The user id for a row whose user column holds this text: an id, another service's user name, or nothing.
     *
     * @param isIdColumn whether the column is called user_id. Another service's name may well be another user's id here.
     */
    String of(String text, boolean isIdColumn) {
        if (Uuids.parse(text) != null || (user == null && isIdColumn && !text.isEmpty() && ids.parse(text) != null)) {
            require(text);
            return text;
        }
        if (user == null) {
            throw new AbortImportException("the row does not give its listener's id. Pass --user with that id.", true);
        }
        if (foreignName == null && !text.isEmpty()) {
            foreignName = text;
        } else if (!text.isEmpty() && !text.equals(foreignName)) {
            throw new AbortImportException(
                    "the file holds a second listener's plays. Split it by listener, or put their ids in a user_id column and leave --user out.");
        }
        return user.toString();
    }

    void require(String id) {
        UserId named = user == null || id.isEmpty() ? null : ids.parse(id);
        if (user != null && named != null && !named.key().equals(user.key())) {
            throw new AbortImportException(
                    "the row belongs to another user than --user. Leave --user out to import each row for its own user.");
        }
    }

    boolean isGiven() {
        return user != null;
    }
}
