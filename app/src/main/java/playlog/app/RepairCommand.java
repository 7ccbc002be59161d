package playlog.app;

import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.plays.MonthIndex;
import playlog.cassandra.schema.CheckedKeyspace;
import playlog.cassandra.search.NameIndexBuilder;
import playlog.cli.StatusLine;
import playlog.model.MonthBucket;

/** {@code playlog repair}. */
@Command(
        name = "repair",
        description =
                "Make the month index agree with the plays, and search with the catalog. Safe beside running ingesters.")
final class RepairCommand implements Runnable {
    private static final int READS_AT_ONCE = 32;

    @Mixin
    private CassandraOptions cassandra;

    @Spec
    private CommandSpec spec;

    private long checked;
    private long changed;

    @Override
    public void run() {
        StatusLine status = StatusLine.of(spec.commandLine());
        CheckedKeyspace.use(cassandra, database -> {
            MonthIndex index = new MonthIndex(database);
            MonthIndex.Changes changes = index.beginChanges(0);
            index.scanPlayed(months -> correct(months, status, month -> {
                boolean missing = !index.isListed(month);
                if (missing) {
                    changes.list(month);
                }
                return missing;
            }));
            long added = changed;
            index.scanListed(months -> correct(months, status, changes::unlistIfEmpty));
            long unusedNames = new NameIndexBuilder(
                            database, rows -> status.show(() -> "Checked %,d rows of the catalog".formatted(rows)))
                    .repair();
            status.clear();
            spec.commandLine()
                    .getOut()
                    .printf(
                            "The month index agrees with the plays. Months added: %,d. Empty months removed: %,d.%n",
                            added, changed - added);
            spec.commandLine()
                    .getOut()
                    .printf("Search agrees with the catalog. Unused names removed: %,d.%n", unusedNames);
        });
    }

    /** The correction says whether it changed anything. */
    private void correct(Stream<MonthBucket> months, StatusLine status, Predicate<MonthBucket> correction) {
        months.gather(Gatherers.mapConcurrent(READS_AT_ONCE, correction::test)).forEach(corrected -> {
            checked++;
            changed += corrected ? 1 : 0;
            status.show(() -> "Checked %,d months".formatted(checked));
        });
    }
}
