package playlog.api.history;

import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Bulkhead;
import playlog.api.http.JsonBody;
import playlog.api.http.ReadBulkheads;
import playlog.cassandra.select.PageKey;
import playlog.model.Play;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Reads a range's plays into a summary: the newest in one read and, if there are more, the months side by side. Each read
 * queues for its own permit, so other requests can interleave.
 */
final class SummaryReader {
    static final int ROWS_PER_READ = 1000;

    /** More than non-stop listening can reach in a month. Their counts take about 1 MiB. */
    static final int ORDINARY_PLAYS = 16_000;

    /** More than the bulkhead grants one user, so that a read is waiting whenever a permit is released. */
    private static final int MONTHS_AT_ONCE = 7;

    /** The plays of a range that come after the page key. */
    private record Part(TimeRange range, @Nullable PageKey after) {}

    private final ReadBulkheads bulkheads;
    private final HistoryReader history;
    private final UUID user;
    private final String key;
    private final SummaryQuery query;

    // Guarded by this, since reads complete on any of the driver's threads.
    private final Deque<Part> unread = new ArrayDeque<>();
    private Summary summary;
    private long playsRead;
    private boolean splitByMonth;

    /** The history must be read newest first. */
    SummaryReader(ReadBulkheads bulkheads, HistoryReader history, UUID user, SummaryQuery query) {
        this.bulkheads = bulkheads;
        this.history = history;
        this.user = user;
        this.query = query;
        key = user.toString();
        summary = new Summary(query);
    }

    /** The summary as JSON. */
    Mono<ByteBuf> read() {
        return bulkheads
                .admit(key, ROWS_PER_READ, maySlice -> count(new Part(query.range(), null), maySlice))
                .then(Mono.defer(() -> countUpTo(ORDINARY_PLAYS, bulkheads.summaries())))
                .then(Mono.defer(() -> countUpTo(Long.MAX_VALUE, bulkheads.largeSummaries())))
                .then(Mono.fromSupplier(this::finish))
                .doOnError(_ -> reset());
    }

    private Mono<Void> countUpTo(long limit, Bulkhead bulkhead) {
        if (!hasUnread(limit)) {
            return Mono.empty();
        }
        if (!bulkhead.hasPermitFor(key)) {
            // It will start again, so as to hold no memory while it waits.
            reset();
        }
        Mono<Void> countMonths = Flux.range(0, MONTHS_AT_ONCE)
                .flatMap(_ -> Mono.defer(this::countNext).repeat(() -> hasUnread(limit)))
                .then();
        return bulkhead.admitSteps(key, Mono.defer(this::splitUnread).then(countMonths));
    }

    private synchronized Mono<Void> splitUnread() {
        if (splitByMonth) {
            return Mono.empty();
        }
        Part rest = unread.remove();
        PageKey after = rest.after();
        TimeRange range = after == null
                ? rest.range()
                : new TimeRange(rest.range().from(), after.timestamp().plusMillis(1));
        return bulkheads.readmit(
                key,
                1,
                maySlice -> history.splitByMonth(user, range, maySlice).thenAccept(months -> addUnread(months, after)));
    }

    private synchronized void addUnread(List<TimeRange> months, @Nullable PageKey after) {
        months.forEach(month -> unread.add(new Part(month, after)));
        splitByMonth = true;
    }

    private Mono<Void> countNext() {
        Part part = takeUnread();
        return part == null ? Mono.empty() : bulkheads.readmitToCount(key, maySlice -> count(part, maySlice));
    }

    private synchronized @Nullable Part takeUnread() {
        return unread.poll();
    }

    private synchronized boolean hasUnread(long limit) {
        return !unread.isEmpty() && playsRead < limit;
    }

    private CompletionStage<Void> count(Part part, BooleanSupplier maySlice) {
        return history.source(user, part.range())
                .read(part.after(), ROWS_PER_READ, maySlice)
                .thenAccept(plays -> count(part, plays));
    }

    private synchronized void count(Part part, List<Play> plays) {
        summary.count(plays);
        playsRead += plays.size();
        if (plays.size() == ROWS_PER_READ) {
            unread.push(new Part(part.range(), PageKey.of(plays.getLast())));
        }
    }

    /** A client that is slow to read the response must not keep the counts in memory. */
    private synchronized ByteBuf finish() {
        ByteBuf json = JsonBody.object(summary);
        reset();
        return json;
    }

    private synchronized void reset() {
        summary = new Summary(query);
        playsRead = 0;
        splitByMonth = false;
        unread.clear();
        unread.add(new Part(query.range(), null));
    }
}
