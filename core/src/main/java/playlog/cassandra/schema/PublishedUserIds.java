package playlog.cassandra.schema;

import com.datastax.oss.driver.api.core.DriverException;
import com.google.common.base.Suppliers;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.KeyspaceSession;
import playlog.cli.FailureException;
import playlog.cli.UserIdOption;
import playlog.format.UserIdType;
import playlog.format.UserIds;
import playlog.format.Uuids;
import playlog.model.UserId;

/**
 * User ids for a command that only publishes. Either kind of keyspace takes a UUID as it is spelled, so Cassandra is
 * asked for the kind only at the first other id.
 */
public final class PublishedUserIds implements UserIds {
    private final Supplier<UserIdType> type;

    public PublishedUserIds(UserIdOption option, CassandraOptions cassandra, Consumer<String> note) {
        type = Suppliers.memoize(() -> option.given() != null ? option.given() : lookUp(cassandra, note));
    }

    @Override
    public @Nullable UserId parse(String text) {
        UUID key = Uuids.parse(text.strip());
        return key == null
                ? type.get().parse(text)
                : new UserId(key, key.toString().equals(text) ? null : text);
    }

    @Override
    public String rule() {
        return type.get().rule();
    }

    private static UserIdType lookUp(CassandraOptions cassandra, Consumer<String> note) {
        try (KeyspaceSession database = cassandra.connect(Map.of(), null)) {
            return UserIdSetting.read(database);
        } catch (FailureException | DriverException _) {
            note.accept(
                    "Cassandra does not say which user ids the keyspace has, so only UUIDs are taken. For text ids, pass --user-ids text.");
            return UserIdType.UUID;
        }
    }
}
