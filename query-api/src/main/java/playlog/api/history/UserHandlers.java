package playlog.api.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import playlog.api.http.QueryParameters;
import playlog.api.paging.PagedList;
import playlog.api.paging.PagedList.Kind;
import playlog.api.paging.Responder;
import playlog.api.routing.ApiRequest;
import playlog.api.routing.Route;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.PlayReads;
import playlog.cassandra.schema.UserIdSetting;
import playlog.cassandra.users.UserReads;
import playlog.format.UserIds;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;
import playlog.model.UserId;
import reactor.core.publisher.Mono;

/** Q8, Q9, the export and the month summary. */
public final class UserHandlers {
    public static final List<Route<UserHandlers>> ROUTES = List.of(
            new Route<>("/v1/users/{id}", List.of(), UserHandlers::profile),
            new Route<>("/v1/users/{id}/plays", List.of("limit", "month", "from", "to", "cursor"), UserHandlers::plays),
            new Route<>("/v1/users/{id}/summary", List.of("month"), UserHandlers::summary));

    private final UserIds ids;
    private final UserReads reads;
    private final HistoryReader history;
    private final Clock clock = Clock.systemUTC();

    public UserHandlers(KeyspaceSession database) {
        ids = UserIdSetting.read(database);
        reads = new UserReads(database);
        PlayReads playReads = new PlayReads(database);
        history = new HistoryReader(playReads::plays, playReads::months, clock);
    }

    private Mono<Void> profile(ApiRequest request) {
        UserId user = request.authorizedUser(ids);
        return request.responder()
                .item(
                        user.key(),
                        () -> reads.profile(user),
                        (json, found) -> new JsonEventWriter(json).item(found),
                        "The user has no profile.");
    }

    private Mono<Void> plays(ApiRequest request) {
        UserId user = request.authorizedUser(ids);
        QueryParameters query = request.query();
        PagedList.Source<Play> plays = source(user, TimeRange.requested(query));
        return request.accept().toLowerCase(Locale.ROOT).contains(Responder.NDJSON)
                ? request.responder()
                        .export(new PagedList<>(user.key().toString(), Kind.playEventsOf(user), plays), query)
                : request.responder().page(new PagedList<>(user.key().toString(), Kind.PLAYS, plays), query);
    }

    private Mono<Void> summary(ApiRequest request) {
        UserId user = request.authorizedUser(ids);
        YearMonth month = requireNonNullElse(request.query().month(), YearMonth.now(clock));
        PagedList<Play> plays = new PagedList<>(user.key().toString(), Kind.PLAYS, source(user, TimeRange.of(month)));
        Responder responder = request.responder();
        return new SummaryReader(responder.bulkheads(), plays, month).read().flatMap(responder::json);
    }

    private PagedList.Source<Play> source(UserId user, TimeRange range) {
        return (after, count, maySlice) -> history.read(user.key(), range, after, count, maySlice);
    }
}
