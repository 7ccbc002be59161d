package playlog.api;

import java.util.UUID;
import java.util.function.Supplier;
import playlog.store.Database;
import reactor.core.publisher.Mono;

/** Everything that needs Cassandra, with its statements prepared. */
record Queries(Database database, UserQueries users, CatalogQueries catalog) implements AutoCloseable {

    Queries(Database database) {
        this(database, new UserQueries(database), new CatalogQueries(database));
    }

    Mono<Void> answer(Route route, Target target, String accept, Caller caller, Reply reply) {
        Query query = new Query(target.query(), route.parameters());
        Supplier<UUID> user = () -> caller.permit(Route.user(target.path()));
        return switch (route) {
            case PROFILE -> users.profile(user.get(), reply);
            case PLAYS -> users.plays(user.get(), query, accept, reply);
            case SUMMARY -> users.summary(user.get(), query, reply);
            case PERFORMERS -> catalog.performer(query, reply);
            case ALBUMS -> catalog.albums(query, reply);
            case TRACKS -> catalog.tracks(query, reply);
        };
    }

    @Override
    public void close() {
        database.close();
    }
}
