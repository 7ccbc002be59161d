package playlog.ingest.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import playlog.cli.UsageException;

/** {@code --source}, for the commands that run an ingester. */
public final class SourceOption {
    @Option(
            names = "--source",
            paramLabel = "FILE",
            description = "Also read the topic of plays that this file describes. Repeatable.")
    private List<Path> paths = new ArrayList<>();

    public List<SourceFile> read() {
        Map<String, SourceFile> byTopic = new LinkedHashMap<>();
        for (Path path : paths) {
            SourceFile source = SourceFileParser.read(path);
            SourceFile other = byTopic.put(source.topic(), source);
            if (other != null) {
                throw new UsageException("%s and %s both name topic %s. A topic has one mapping."
                        .formatted(other.path(), path, source.topic()));
            }
        }
        return List.copyOf(byTopic.values());
    }
}
