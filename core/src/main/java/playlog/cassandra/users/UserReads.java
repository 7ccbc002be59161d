package playlog.cassandra.users;

import java.util.List;
import java.util.concurrent.CompletionStage;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.select.PreparedSelect;
import playlog.model.User;
import playlog.model.UserId;

/** Q8. */
public final class UserReads {
    private final PreparedSelect profile;

    public UserReads(KeyspaceSession database) {
        profile = new PreparedSelect(database, "SELECT name FROM $keyspace.users WHERE id = ?");
    }

    /** The profile, or an empty list. */
    public CompletionStage<List<User>> profile(UserId id) {
        return profile.list(row -> new User(id, PreparedSelect.text(row, 0)), id.key());
    }
}
