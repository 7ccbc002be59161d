package playlog.format;

import static java.util.stream.Collectors.toMap;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every field that the event rules look at. */
public enum Field {
    TYPE,
    USER_ID,
    TIMESTAMP,
    TITLE,
    PERFORMER,
    ALBUM_TITLE,
    ALBUM_YEAR,
    NUMBER,
    LENGTH,
    PLAYED_MS,
    TRACK_ID,
    ATTRIBUTES,
    ID,
    NAME,
    KIND,
    COUNTRY,
    BORN,
    DIED,
    FOUNDED,
    YEAR,
    GENRE,
    DELETED,

    // Only removals take these.
    FROM,
    TO,
    USER_KEY,
    // No event takes these. They are read so that a removal which has one can be rejected.

    SINCE,
    UNTIL,
    AFTER,
    BEFORE,
    START,
    END,
    MONTH,
    DAY,
    DATE,
    TRACK,
    SONG,
    ALBUM,
    ARTIST;

    private static final Map<String, Field> BY_KEY = Stream.of(values()).collect(toMap(Field::key, field -> field));

    private final String key = name().toLowerCase(Locale.ROOT);

    /** The field's name in JSON. */
    public String key() {
        return key;
    }

    /** The fields of plays, profiles and the catalog. */
    public static Set<Field> taken() {
        return EnumSet.range(TYPE, DELETED);
    }

    public static @Nullable Field withKey(String key) {
        return BY_KEY.get(key);
    }
}
