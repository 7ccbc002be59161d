package playlog.api;

import java.util.UUID;
import java.util.function.Supplier;
import playlog.api.auth.Principal;
import playlog.api.catalog.CatalogHandlers;
import playlog.api.history.UserHandlers;
import playlog.api.http.QueryParameters;
import playlog.api.paging.Responder;
import playlog.api.routing.RequestTarget;
import playlog.api.routing.Route;
import playlog.cassandra.KeyspaceSession;
import reactor.core.publisher.Mono;

/** Everything that needs Cassandra, with its statements prepared. */
public record Queries(KeyspaceSession database, UserHandlers users, CatalogHandlers catalog) implements AutoCloseable {

    public Queries(KeyspaceSession database) {
        this(database, new UserHandlers(database), new CatalogHandlers(database));
    }

    public Mono<Void> answer(
            Route route, RequestTarget target, String accept, Principal principal, Responder responder) {
        QueryParameters query = new QueryParameters(target.query(), route.parameters());
        Supplier<UUID> user = () -> principal.authorize(Route.user(target.path()));
        return switch (route) {
            case PROFILE -> users.profile(user.get(), responder);
            case PLAYS -> users.plays(user.get(), query, accept, responder);
            case SUMMARY -> users.summary(user.get(), query, responder);
            case PERFORMERS -> catalog.performer(query, responder);
            case ALBUMS -> catalog.albums(query, responder);
            case TRACKS -> catalog.tracks(query, responder);
        };
    }

    @Override
    public void close() {
        database.close();
    }
}
