package playlog.model;

import org.jspecify.annotations.Nullable;

/** A track of an album. The length is in seconds. */
public record Track(
        String albumTitle,
        int albumYear,
        int number,
        String title,
        @Nullable Integer length) implements CatalogEvent {
    @Override
    public TrackKey key() {
        return new TrackKey(new AlbumKey(albumTitle, albumYear), number);
    }
}
