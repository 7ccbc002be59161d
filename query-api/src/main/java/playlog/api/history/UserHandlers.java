package playlog.api.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.YearMonth;
import java.util.Locale;
import java.util.UUID;
import playlog.api.http.QueryParameters;
import playlog.api.paging.PagedList;
import playlog.api.paging.PagedList.Kind;
import playlog.api.paging.Responder;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.plays.PlayReads;
import playlog.cassandra.users.UserReads;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;
import reactor.core.publisher.Mono;

/** Q8, Q9, the export and the month summary. */
public final class UserHandlers {
    private final UserReads reads;
    private final HistoryReader history;
    private final Clock clock = Clock.systemUTC();

    public UserHandlers(KeyspaceSession database) {
        reads = new UserReads(database);
        PlayReads playReads = new PlayReads(database);
        history = new HistoryReader(playReads::plays, playReads::months, clock);
    }

    public Mono<Void> profile(UUID user, Responder responder) {
        return responder.item(
                user,
                () -> reads.profile(user),
                (json, found) -> new JsonEventWriter(json).item(found),
                "The user has no profile.");
    }

    public Mono<Void> plays(UUID user, QueryParameters query, String accept, Responder responder) {
        PagedList.Source<Play> plays = plays(user, query.range());
        return accept.toLowerCase(Locale.ROOT).contains(Responder.NDJSON)
                ? responder.export(new PagedList<>(user.toString(), Kind.PLAY_EVENTS, plays), query)
                : responder.page(new PagedList<>(user.toString(), Kind.PLAYS, plays), query);
    }

    public Mono<Void> summary(UUID user, QueryParameters query, Responder responder) {
        YearMonth month = requireNonNullElse(query.month(), YearMonth.now(clock));
        return responder.summary(new PagedList<>(user.toString(), Kind.PLAYS, plays(user, TimeRange.of(month))), month);
    }

    private PagedList.Source<Play> plays(UUID user, TimeRange range) {
        return (after, count, maySlice) -> history.read(user, range, after, count, maySlice);
    }
}
