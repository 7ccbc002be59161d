package playlog.model;

import java.util.List;

/** A track's identity. */
public record TrackKey(AlbumKey album, int number) implements CatalogKey {
    @Override
    public List<Object> parts() {
        return List.of(album.title(), album.year(), number);
    }
}
