package playlog.importer;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import playlog.format.CatalogRules;
import playlog.format.InvalidEventException;
import playlog.model.Album;
import playlog.model.CatalogKey;

/** Merges a run's CSV rows of one album, wherever they stand, since a row can name only one of its performers. */
final class AlbumMerger {
    private final Map<CatalogKey, Album> merged = new HashMap<>();

    /** The album with the performers of all its rows so far, and the last genre that they gave. */
    Album merge(Album row) throws InvalidEventException {
        Album earlier = merged.get(row.key());
        Album album = earlier == null
                ? row
                : new Album(
                        row.title(),
                        row.year(),
                        CatalogRules.performers(Stream.concat(earlier.performers().stream(), row.performers().stream())
                                .toList()),
                        row.genre() != null ? row.genre() : earlier.genre());
        merged.put(album.key(), album);
        return album;
    }

    /** For an entry that an event has replaced whole or deleted. */
    void forget(CatalogKey key) {
        merged.remove(key);
    }
}
