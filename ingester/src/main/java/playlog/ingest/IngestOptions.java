package playlog.ingest;

import static playlog.ingest.buffer.BufferBudget.MEBIBYTE;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.cassandra.plays.Retention;
import playlog.cli.UsageException;

/** The ingester's limits. */
public final class IngestOptions {

    @Option(
            names = "--max-requests",
            paramLabel = "N",
            defaultValue = "32",
            description = "The ceiling on requests in flight to Cassandra, and on rows: 256 times as many.")
    private int maxRequests;

    @Option(
            names = "--slow-request",
            paramLabel = "DURATION",
            defaultValue = "500ms",
            description = "A request that takes longer lowers the limit.")
    private Duration slowRequest;

    @Option(
            names = "--buffer-mib",
            paramLabel = "N",
            description = "Memory for records that wait to be written. Unless given, a third of the heap.")
    private @Nullable Integer bufferMebibytes;

    @Option(
            names = "--retention",
            paramLabel = "DURATION",
            description = "Expire each play this long after it began, such as 730d. Unless given, plays stay.")
    private @Nullable Duration retention;

    int maxRequests() {
        if (maxRequests < 1 || maxRequests > 1024) {
            throw new UsageException("--max-requests must be from 1 to 1024.");
        }
        return maxRequests;
    }

    Duration slowRequest() {
        if (slowRequest.isZero()) {
            throw new UsageException("--slow-request must be above 0.");
        }
        return slowRequest;
    }

    long bufferBytes() {
        long heap = Runtime.getRuntime().maxMemory();
        if (bufferMebibytes == null) {
            return heap / 3;
        }
        if (bufferMebibytes < 1 || bufferMebibytes * MEBIBYTE > heap / 2) {
            throw new UsageException("--buffer-mib must be from 1 to half the heap, " + heap / 2 / MEBIBYTE + ".");
        }
        return bufferMebibytes * MEBIBYTE;
    }

    @Nullable
    Duration retention() {
        if (retention != null && (retention.isZero() || retention.compareTo(Retention.LONGEST) > 0)) {
            throw new UsageException(
                    "--retention must be above 0 and at most %dd, for Cassandra's TTLs end at 20 years."
                            .formatted(Retention.LONGEST.toDays()));
        }
        return retention;
    }
}
