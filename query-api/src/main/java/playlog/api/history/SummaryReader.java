package playlog.api.history;

import io.netty.buffer.ByteBuf;
import java.time.YearMonth;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Bulkhead;
import playlog.api.http.JsonBody;
import playlog.api.http.ReadBulkheads;
import playlog.api.paging.PagedList;
import playlog.cassandra.select.PageKey;
import playlog.model.Play;
import reactor.core.publisher.Mono;

/** Reads a month's plays into a summary. Each read queues for its own permit, so other requests can interleave. */
final class SummaryReader {
    static final int ROWS_PER_READ = 1000;

    /** More than non-stop listening can reach in a month. Their counts take about 1 MiB. */
    static final int ORDINARY_PLAYS = 16_000;

    private final ReadBulkheads bulkheads;
    private final PagedList<Play> plays;
    private final YearMonth month;
    private MonthSummary summary;
    private @Nullable PageKey after;
    private boolean finished;

    SummaryReader(ReadBulkheads bulkheads, PagedList<Play> plays, YearMonth month) {
        this.bulkheads = bulkheads;
        this.plays = plays;
        this.month = month;
        summary = new MonthSummary(month);
    }

    /** The summary as JSON. */
    Mono<ByteBuf> read() {
        return bulkheads
                .admit(plays.name(), ROWS_PER_READ, this::countNext)
                .then(Mono.defer(() -> finished ? Mono.empty() : countUpTo(ORDINARY_PLAYS, bulkheads.summaries())))
                .then(Mono.defer(() -> finished ? Mono.empty() : countAsLarge()))
                .then(Mono.fromSupplier(this::finish))
                .doOnError(_ -> reset());
    }

    /** Starts again, so as to hold neither memory nor an ordinary summary's permit while it waits. */
    private Mono<Void> countAsLarge() {
        reset();
        return countUpTo(Integer.MAX_VALUE, bulkheads.largeSummaries());
    }

    /** A client that is slow to read the response must not keep the counts in memory. */
    private ByteBuf finish() {
        ByteBuf json = JsonBody.object(summary);
        reset();
        return json;
    }

    private void reset() {
        summary = new MonthSummary(month);
        after = null;
    }

    private Mono<Void> countUpTo(int limit, Bulkhead bulkhead) {
        return bulkhead.admitSteps(
                plays.name(),
                bulkheads
                        .readmit(plays.name(), ROWS_PER_READ, this::countNext)
                        .repeat(() -> !finished && summary.plays() < limit)
                        .then());
    }

    private CompletionStage<Void> countNext(BooleanSupplier maySlice) {
        return plays.source().read(after, ROWS_PER_READ, maySlice).thenAccept(this::count);
    }

    private void count(List<Play> rows) {
        summary.count(rows);
        finished = rows.size() < ROWS_PER_READ;
        after = finished ? null : PageKey.of(rows.get(ROWS_PER_READ - 1));
    }
}
