package playlog.api;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.YearMonth;
import java.util.Locale;
import java.util.UUID;
import playlog.api.Listing.Kind;
import playlog.event.EventWriter;
import playlog.event.Play;
import playlog.store.Database;
import playlog.store.UserReads;
import reactor.core.publisher.Mono;

/** Q8, Q9, the export and the month summary. */
final class UserQueries {
    private final UserReads reads;
    private final History history;
    private final Clock clock = Clock.systemUTC();

    UserQueries(Database database) {
        reads = new UserReads(database);
        history = new History(reads::plays, reads::months, clock);
    }

    Mono<Void> profile(UUID user, Reply reply) {
        return reply.item(
                user,
                () -> reads.profile(user),
                (json, found) -> new EventWriter(json).item(found),
                "The user has no profile.");
    }

    Mono<Void> plays(UUID user, Query query, String accept, Reply reply) {
        Listing.Source<Play> plays = plays(user, query.range());
        return accept.toLowerCase(Locale.ROOT).contains(Reply.NDJSON)
                ? reply.export(new Listing<>(user.toString(), Kind.PLAY_EVENTS, plays), query)
                : reply.page(new Listing<>(user.toString(), Kind.PLAYS, plays), query);
    }

    Mono<Void> summary(UUID user, Query query, Reply reply) {
        YearMonth month = requireNonNullElse(query.month(), YearMonth.now(clock));
        return reply.summary(new Listing<>(user.toString(), Kind.PLAYS, plays(user, TimeRange.of(month))), month);
    }

    private Listing.Source<Play> plays(UUID user, TimeRange range) {
        return (after, count, maySlice) -> history.read(user, range, after, count, maySlice);
    }
}
