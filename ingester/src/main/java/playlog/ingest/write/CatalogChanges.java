package playlog.ingest.write;

import com.google.common.collect.Multimaps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.catalog.CatalogVersion;
import playlog.model.AlbumKey;
import playlog.model.CatalogDelete;
import playlog.model.CatalogKey;
import playlog.model.CatalogName;
import playlog.model.PerformerKey;
import playlog.model.TrackKey;

/**
 * What the known versions of some entries come to: the newest of each, and what the others may have left behind. An earlier
 * attempt may have written the copies of any version. Each map's values are write times.
 */
final class CatalogChanges {
    /** A row that lists an entry under a name that is not part of its key. */
    record Copy(CatalogKey key, CatalogName under) {}

    /** As in Cassandra, a delete wins a tie. */
    private static final Comparator<CatalogVersion> BY_AGE = Comparator.comparingLong(CatalogVersion::writeTime)
            .thenComparing(version -> version.entry() instanceof CatalogDelete);

    final List<CatalogVersion> newest = new ArrayList<>();
    final Map<CatalogKey, Long> deleted = new HashMap<>();
    final Map<Copy, Long> staleCopies = new HashMap<>();
    final Map<CatalogName, Long> namesInUse = new HashMap<>();

    /** The names that may have no rows once the stale copies are deleted. */
    final Map<CatalogName, Long> namesOfStaleCopies = new HashMap<>();

    /** The names that may have no rows once the entries are deleted from their own tables. */
    final Map<CatalogName, Long> namesOfDeletedKeys = new HashMap<>();

    CatalogChanges(List<CatalogVersion> versions) {
        Multimaps.index(versions, version -> version.entry().key()).asMap().forEach(this::add);
        namesOfStaleCopies.keySet().removeIf(namesInUse::containsKey);
        namesOfDeletedKeys.keySet().removeIf(namesInUse::containsKey);
    }

    private void add(CatalogKey key, Collection<CatalogVersion> versions) {
        CatalogVersion latest = Collections.max(versions, BY_AGE);
        long time = latest.writeTime();
        List<CatalogName> kept = CatalogName.of(latest.entry());
        CatalogName inKey = nameIn(key);
        newest.add(latest);
        kept.forEach(name -> namesInUse.merge(name, time, Math::max));
        if (latest.entry() instanceof CatalogDelete) {
            deleted.put(key, time);
            if (inKey != null) {
                namesOfDeletedKeys.merge(inKey, time, Math::max);
            }
        }
        for (CatalogVersion version : versions) {
            for (CatalogName name : CatalogName.of(version.entry())) {
                if (!kept.contains(name) && !name.equals(inKey)) {
                    staleCopies.put(new Copy(key, name), time);
                    namesOfStaleCopies.merge(name, time, Math::max);
                }
            }
        }
    }

    private static @Nullable CatalogName nameIn(CatalogKey key) {
        return switch (key) {
            case PerformerKey performer -> new CatalogName(CatalogName.Type.PERFORMER, performer.name());
            case AlbumKey album -> new CatalogName(CatalogName.Type.ALBUM, album.title());
            case TrackKey _ -> null;
        };
    }
}
