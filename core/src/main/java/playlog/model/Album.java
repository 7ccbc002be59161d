package playlog.model;

import org.jspecify.annotations.Nullable;

/** An album. Null means unknown. */
public record Album(
        String title, int year, String performer, @Nullable String genre) implements CatalogEvent {
    @Override
    public AlbumKey key() {
        return new AlbumKey(title, year);
    }
}
