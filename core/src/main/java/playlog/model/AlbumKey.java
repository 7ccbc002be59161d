package playlog.model;

import java.util.List;

/** An album's identity. */
public record AlbumKey(String title, int year) implements CatalogKey {
    @Override
    public List<Object> parts() {
        return List.of(title, year);
    }
}
