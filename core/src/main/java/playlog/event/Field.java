package playlog.event;

import static java.util.stream.Collectors.toMap;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every field an event can have. */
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
    ID,
    NAME,
    KIND,
    COUNTRY,
    BORN,
    DIED,
    FOUNDED,
    YEAR,
    GENRE;

    private static final Map<String, Field> BY_KEY = Stream.of(values()).collect(toMap(Field::key, field -> field));

    private final String key = name().toLowerCase(Locale.ROOT);

    /** The field's name in JSON. */
    public String key() {
        return key;
    }

    public static @Nullable Field withKey(String key) {
        return BY_KEY.get(key);
    }
}
