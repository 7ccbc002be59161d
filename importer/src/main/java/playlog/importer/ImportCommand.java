package playlog.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.schema.PublishedUserIds;
import playlog.cli.Converters;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;
import playlog.cli.UsageException;
import playlog.cli.UserIdOption;
import playlog.format.UserIds;
import playlog.format.json.JsonEventWriter;
import playlog.importer.parse.TimestampParser;
import playlog.importer.report.ImportReport;
import playlog.importer.report.JsonReport;
import playlog.importer.report.TextReport;
import playlog.importer.source.InputFiles;
import playlog.kafka.KafkaOptions;
import playlog.model.Event;
import playlog.model.UserId;

/** {@code playlog import}. */
@Command(
        name = "import",
        description = {
            "Publishes history exports, event files and catalog CSVs.",
            "Histories: Spotify, Apple Music, Deezer, Last.fm, lastfmstats, ListenBrainz, Maloja,",
            "  Pano Scrobbler, Rockbox, and any CSV or JSON that names a time, an artist and a track.",
            "Event files: Playlog's events as JSON Lines, such as the API's export.",
            "Catalogs: CSVs headed name,type,country,founded,born,died or performer,year,title,genre",
            "  or album_title,album_year,number,title."
        })
public final class ImportCommand implements Runnable {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A file, zip or folder, or - for standard input.")
    private List<Path> paths;

    @Option(
            names = "--user",
            paramLabel = "ID",
            description = "The id of the user whose history this is. Event files and catalogs need none.")
    private @Nullable String user;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = Converters.Moment.class,
            description = "Leave out plays that began before this timestamp or UTC date.")
    private @Nullable Instant from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            converter = Converters.Moment.class,
            description = "Leave out plays that began at or after this timestamp or UTC date.")
    private @Nullable Instant to;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            converter = Converters.Zone.class,
            description = "The zone of times that have no offset, such as UTC or Europe/Berlin.")
    private @Nullable ZoneId zone;

    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "How to read a date such as 01/02/2024.")
    private TimestampParser.@Nullable DateOrder dateOrder;

    @Option(names = "--dry-run", description = "Read and report, but publish nothing. Needs no server.")
    private boolean dryRun;

    @Option(
            names = "--print",
            description = "A dry run that prints the events as JSON Lines, and the report on standard error.")
    private boolean print;

    @Option(names = "--json", description = "Print the report as one JSON object.")
    private boolean json;

    @Mixin
    private UserIdOption userIds;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private CassandraOptions cassandra;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        if (from != null && to != null && !from.isBefore(to)) {
            throw new UsageException("--from must be earlier than --to.");
        }
        ImportOptions options = options();
        paths.forEach(InputFiles::requireReadable);
        ImportReport report = new ImportReport();
        if (print) {
            print(options, report);
        } else if (dryRun) {
            read(options, report, _ -> {});
        } else {
            publish(options, report);
        }
        PrintWriter out =
                print ? spec.commandLine().getErr() : spec.commandLine().getOut();
        if (json) {
            out.println(JsonReport.of(report, dryRun || print));
        } else {
            new TextReport(out).print(report, dryRun || print);
        }
        report.requireUsableRows();
    }

    private ImportOptions options() {
        UserIds ids =
                new PublishedUserIds(userIds, cassandra, spec.commandLine().getErr()::println);
        UserId owner = user == null ? null : ids.parse(user);
        if (user != null && owner == null) {
            throw new UsageException("--user " + ids.rule() + ".");
        }
        return new ImportOptions(ids, owner, from, to, zone, dateOrder);
    }

    private void publish(ImportOptions options, ImportReport report) {
        try (OrderedPublisher publisher = new OrderedPublisher(kafka)) {
            try {
                read(options, report, publisher::send);
            } catch (FailureException e) {
                if (report.sent() == 0 || e instanceof UnreachableException) {
                    throw e;
                }
                publisher.flush();
                String message = "%s Published before that: %s; importing again stores nothing twice."
                        .formatted(e.getMessage(), TextReport.count(report.sent(), "event"));
                throw e instanceof UsageException ? new UsageException(message) : new FailureException(message, e);
            }
            publisher.flush();
        }
    }

    private void print(ImportOptions options, ImportReport report) {
        PrintWriter out = spec.commandLine().getOut();
        try {
            read(
                    options,
                    report,
                    event -> out.append(new String(JsonEventWriter.toJson(event), UTF_8))
                            .append('\n'));
        } finally {
            out.flush();
        }
        if (out.checkError() || System.out.checkError()) {
            throw new FailureException("Not all events could be written to standard output. Check its pipe or file.");
        }
    }

    private void read(ImportOptions options, ImportReport report, Consumer<Event> destination) {

        try (Progress progress =
                new Progress(spec.commandLine().getErr(), CommandLine.Help.Ansi.AUTO.enabled() && !print)) {
            paths.forEach(new Importer(options, report, progress, destination)::read);
        }
    }
}
