package playlog.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An album. Null means unknown.
 *
 * @param performers at least one, and none twice
 */
public record Album(
        String title,
        int year,
        List<String> performers,
        @Nullable String genre) implements CatalogEvent {
    public Album(String title, int year, String performer, @Nullable String genre) {
        this(title, year, List.of(performer), genre);
    }

    /** The first of the performers. */
    public String performer() {
        return performers.getFirst();
    }

    @Override
    public AlbumKey key() {
        return new AlbumKey(title, year);
    }
}
