package playlog.cassandra.schema;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.select.PreparedSelect;
import playlog.cli.FailureException;
import playlog.format.UserIdType;

/** The keyspace's kind of user id. It never changes, because the keys of stored users depend on it. */
public final class UserIdSetting {
    /** Keyspaces of this version have UUIDs, and no table to say so. */
    private static final int VERSION_WITHOUT_SETTING = 1;

    private UserIdSetting() {}

    public static UserIdType read(KeyspaceSession database) {
        UserIdType type = find(database);
        if (type == null) {
            throw new FailureException(
                    "Keyspace %s does not record its kind of user id. Run `playlog schema --user-ids uuid|text`."
                            .formatted(database.keyspace()));
        }
        return type;
    }

    /** The keyspace's kind, or else the wanted one, or else UUIDs. Fails if the keyspace has another than is wanted. */
    public static UserIdType choose(KeyspaceSession database, @Nullable UserIdType wanted) {
        UserIdType existing = find(database);
        if (existing != null && wanted != null && existing != wanted) {
            throw new FailureException(
                    "Keyspace %s has %s user ids, which cannot change. Use a new CASSANDRA_KEYSPACE and KAFKA_GROUP_ID for %s ids."
                            .formatted(database.keyspace(), existing, wanted));
        }
        return existing != null ? existing : requireNonNullElse(wanted, UserIdType.UUID);
    }

    static String insert(String keyspace, UserIdType type) {
        return "INSERT INTO %s.settings (name, value) VALUES ('user_ids', '%s') IF NOT EXISTS"
                .formatted(keyspace, type);
    }

    private static @Nullable UserIdType find(KeyspaceSession database) {
        if (SchemaValidator.recordedVersion(database) == VERSION_WITHOUT_SETTING) {
            return UserIdType.UUID;
        }
        try {
            Row row = database.session()
                    .execute(database.qualify("SELECT value FROM $keyspace.settings WHERE name = 'user_ids'"))
                    .one();
            return row == null
                    ? null
                    : UserIdType.valueOf(PreparedSelect.text(row, 0).toUpperCase(Locale.ROOT));
        } catch (InvalidQueryException noSuchTable) {
            return null;
        }
    }
}
