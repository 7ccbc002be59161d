package playlog.ingest.source;

import java.nio.file.Path;
import playlog.ingest.source.format.SourceFormat;

/**
 * Somebody else's topic of plays, and how to read it.
 *
 * @param uniqueKeys whether each play has a key of its own, so that compaction removes none
 * @param checkMapping whether the {@link MappingCheck} applies
 */
public record SourceFile(
        Path path, String topic, SourceFormat format, boolean uniqueKeys, boolean checkMapping, Mapping mapping) {}
