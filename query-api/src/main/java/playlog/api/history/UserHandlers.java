package playlog.api.history;

import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import playlog.api.http.JsonBody;
import playlog.api.http.QueryParameters;
import playlog.api.paging.PagedList;
import playlog.api.paging.PagedList.Kind;
import playlog.api.paging.Responder;
import playlog.api.routing.ApiRequest;
import playlog.api.routing.Route;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.PlayOrder;
import playlog.cassandra.plays.PlayReads;
import playlog.cassandra.schema.UserIdSetting;
import playlog.cassandra.users.UserReads;
import playlog.format.UserIds;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;
import playlog.model.UserId;
import reactor.core.publisher.Mono;

/** Q8, Q9, the export, summaries and recent lists. */
public final class UserHandlers {
    public static final List<Route<UserHandlers>> ROUTES = List.of(
            new Route<>("/v1/users/{id}", List.of(), UserHandlers::profile),
            new Route<>("/v1/users/{id}/plays", selectionAnd("order", "limit", "cursor"), UserHandlers::plays),
            new Route<>("/v1/users/{id}/summary", selectionAnd("all", "top"), UserHandlers::summary),
            new Route<>("/v1/users/{id}/recent", List.of("of", "limit"), UserHandlers::recent));

    private final UserIds ids;
    private final UserReads reads;
    private final HistoryReader newestFirst;
    private final HistoryReader oldestFirst;
    private final HistoryReader toCount;
    private final Clock clock = Clock.systemUTC();

    public UserHandlers(KeyspaceSession database) {
        ids = UserIdSetting.read(database);
        reads = new UserReads(database);
        PlayReads descending = new PlayReads(database, PlayOrder.DESC);
        PlayReads ascending = new PlayReads(database, PlayOrder.ASC);
        newestFirst = new HistoryReader(PlayOrder.DESC, descending::plays, descending::months, clock);
        oldestFirst = new HistoryReader(PlayOrder.ASC, ascending::plays, ascending::months, clock);
        toCount = new HistoryReader(PlayOrder.DESC, descending::playsToCount, descending::months, clock);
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
        PlayOrder order = query.choice("order", PlayOrder.DESC);
        PlayFilter filter = PlayFilter.requested(query);
        boolean export = request.accept().toLowerCase(Locale.ROOT).contains(Responder.NDJSON);
        PagedList<Play> plays = new PagedList<>(
                user.key().toString(),
                export ? Kind.playEventsOf(user, order) : Kind.plays(order),
                (order == PlayOrder.ASC ? oldestFirst : newestFirst).source(user.key(), TimeRange.requested(query)),
                order == PlayOrder.ASC,
                filter.equals(PlayFilter.NONE) ? null : filter);
        return export
                ? request.responder().export(plays, query)
                : request.responder().page(plays, query);
    }

    private Mono<Void> summary(ApiRequest request) {
        UserId user = request.authorizedUser(ids);
        SummaryQuery query = SummaryQuery.requested(request.query(), clock.instant());
        Responder responder = request.responder();
        HistoryReader history = query.filter().trackId() == null ? toCount : newestFirst;
        return new SummaryReader(responder.bulkheads(), history, user.key(), query)
                .read()
                .flatMap(responder::json);
    }

    private Mono<Void> recent(ApiRequest request) {
        UUID user = request.authorizedUser(ids).key();
        Grouping grouping = request.query().choice("of", Grouping.TRACKS);
        int limit = request.query().count("limit", RecentPlays.DEFAULT_LIMIT, RecentPlays.MAX_LIMIT);
        Responder responder = request.responder();
        return responder
                .bulkheads()
                .admit(
                        user.toString(),
                        RecentPlays.ROWS,
                        maySlice -> new RecentPlays(grouping, limit, clock.instant())
                                .read(newestFirst.source(user, TimeRange.ALL), maySlice)
                                .thenApply(JsonBody::object))
                .flatMap(responder::json);
    }

    /** The parameters that choose plays, and the given ones. */
    private static List<String> selectionAnd(String... others) {
        return Stream.concat(
                        Stream.of("month", "year", "from", "to", "tz", "performer", "album_title", "title", "track_id"),
                        Stream.of(others))
                .toList();
    }
}
