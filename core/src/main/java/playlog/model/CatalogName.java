package playlog.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A name that search finds, spelled as the catalog's queries take it. */
public record CatalogName(Type type, String name) {
    public enum Type {
        ALBUM,
        GENRE,
        PERFORMER,
        TRACK;

        private final String key = name().toLowerCase(Locale.ROOT);

        /** Its spelling in tables and responses. */
        public String key() {
            return key;
        }

        public static Type withKey(String key) {
            return valueOf(key.toUpperCase(Locale.ROOT));
        }
    }

    /** The names under which the entry is listed. A delete has none. */
    public static List<CatalogName> of(CatalogEvent entry) {
        List<CatalogName> names = new ArrayList<>();
        switch (entry) {
            case Performer performer -> names.add(new CatalogName(Type.PERFORMER, performer.name()));
            case Track track -> names.add(new CatalogName(Type.TRACK, track.title()));
            case Album album -> {
                names.add(new CatalogName(Type.ALBUM, album.title()));
                album.performers().forEach(performer -> names.add(new CatalogName(Type.PERFORMER, performer)));
                if (album.genre() != null) {
                    names.add(new CatalogName(Type.GENRE, album.genre()));
                }
            }
            case CatalogDelete _ -> {}
        }
        return names;
    }
}
