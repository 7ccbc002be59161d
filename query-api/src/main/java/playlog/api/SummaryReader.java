package playlog.api;

import io.netty.buffer.ByteBuf;
import java.time.YearMonth;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.event.Play;
import playlog.store.Position;
import reactor.core.publisher.Mono;

/** Feeds one summary its month's plays, a read at a time, each of which takes its turn with other requests' reads. */
final class SummaryReader {
    static final int ROWS_PER_READ = 1000;

    /** More than non-stop listening can reach in a month. Their counts take about 1 MiB. */
    static final int ORDINARY_PLAYS = 16_000;

    private final Gates gates;
    private final Listing<Play> plays;
    private final YearMonth month;
    private Summary summary;
    private @Nullable Position after;
    private boolean finished;

    SummaryReader(Gates gates, Listing<Play> plays, YearMonth month) {
        this.gates = gates;
        this.plays = plays;
        this.month = month;
        summary = new Summary(month);
    }

    /** The summary as JSON. */
    Mono<ByteBuf> read() {
        return gates.admit(plays.name(), ROWS_PER_READ, this::countNext)
                .then(Mono.defer(() -> finished ? Mono.empty() : countUpTo(ORDINARY_PLAYS, gates.summaries())))
                .then(Mono.defer(() -> finished ? Mono.empty() : countAsLarge()))
                .then(Mono.fromSupplier(this::finish))
                .doOnError(failure -> reset());
    }

    /** Starts again, so as to hold neither memory nor an ordinary summary's place while it waits. */
    private Mono<Void> countAsLarge() {
        reset();
        return countUpTo(Integer.MAX_VALUE, gates.largeSummaries());
    }

    /** A client that is slow to take the answer must not keep the counts in memory. */
    private ByteBuf finish() {
        ByteBuf json = Json.object(summary);
        reset();
        return json;
    }

    private void reset() {
        summary = new Summary(month);
        after = null;
    }

    private Mono<Void> countUpTo(int limit, Gate gate) {
        return gate.admitSteps(
                plays.name(),
                gates.readmit(plays.name(), ROWS_PER_READ, this::countNext)
                        .repeat(() -> !finished && summary.plays() < limit)
                        .then());
    }

    private CompletionStage<Void> countNext(BooleanSupplier maySlice) {
        return plays.source().read(after, ROWS_PER_READ, maySlice).thenAccept(this::count);
    }

    private void count(List<Play> rows) {
        summary.count(rows);
        finished = rows.size() < ROWS_PER_READ;
        after = finished ? null : Position.of(rows.get(ROWS_PER_READ - 1));
    }
}
