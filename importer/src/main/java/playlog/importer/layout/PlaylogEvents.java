package playlog.importer.layout;

import com.google.common.collect.Sets;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.Uuids;
import playlog.importer.parse.Row;
import playlog.kafka.Topic;

/** Playlog's own events, of any topic, as they would be published. */
final class PlaylogEvents implements Layout {
    private static final Set<Field> NON_PLAY_FIELDS = EnumSet.of(
            Field.ID,
            Field.NAME,
            Field.KIND,
            Field.COUNTRY,
            Field.BORN,
            Field.DIED,
            Field.FOUNDED,
            Field.YEAR,
            Field.GENRE,
            Field.DELETED);
    private static final Set<String> PLAY_TYPES = Set.of("", "play");
    private static final Map<Field, String> KEYS = keys(Field.taken());
    private static final Map<Field, String> PLAY_KEYS = keys(Sets.difference(Field.taken(), NON_PLAY_FIELDS));

    /** Includes unsupported filter fields such as {@code from}, so that validation rejects a removal that has one. */
    private static final Map<Field, String> REMOVAL_KEYS = keys(EnumSet.allOf(Field.class));

    static Topic topic(String type, boolean hasId, boolean hasTimestamp) {
        return switch (type) {
            case "performer", "album", "track" -> Topic.CATALOG;
            case "" -> hasId && !hasTimestamp ? Topic.USERS : Topic.PLAYS;
            default -> Topic.PLAYS;
        };
    }

    @Override
    public String name() {
        return "Playlog events";
    }

    @Override
    public boolean recognises(Row row) {
        return switch (topic(row)) {
            case CATALOG -> row.has("name") || row.has("title") || row.has("albumtitle", "deleted");
            case USERS ->
                row.has("name")
                        && (Uuids.parse(row.text("id")) != null || row.keys().size() == 2);
            default ->
                (row.has("userid", "type")
                                || row.has("timestamp", "title")
                                || row.has("userid", "timestamp", "trackid"))
                        && !isForeign(row);
        };
    }

    @Override
    public void fill(Row row, EventBuilder builder) throws InvalidEventException {
        Topic topic = topic(row);
        boolean isPlay = PLAY_TYPES.contains(row.text("type"));
        Map<Field, String> keys = topic != Topic.PLAYS ? KEYS : isPlay ? PLAY_KEYS : REMOVAL_KEYS;
        for (Map.Entry<Field, String> key : keys.entrySet()) {
            builder.copy(key.getKey(), key.getValue());
        }
        if (topic == Topic.USERS) {
            builder.requireSameUser(row.text("id"));
        } else if (topic == Topic.PLAYS) {
            builder.requireSameUser(row.text("userid"));
            if (hasArtistForPerformer(row)) {
                throw new InvalidEventException(Field.PERFORMER, "is missing, though another key names an artist");
            }
            // A removal has to name its user itself.
            if (row.text("userid").isEmpty() && isPlay) {
                builder.userIfGiven();
            }
        }
    }

    /**
     * Other services' JSON often has a timestamp and a title too, with the artist or album under a key that events
     * ignore.
     */
    private static boolean isForeign(Row row) {
        if (hasArtistForPerformer(row)) {
            return true;
        }
        if (Uuids.parse(row.text("userid")) != null) {
            return false;
        }
        return row.has("performer")
                ? !row.has("albumtitle") && row.has("album")
                : !PLAY_KEYS.values().containsAll(row.keys());
    }

    private static boolean hasArtistForPerformer(Row row) {
        return row.text("performer").isEmpty()
                && row.keys().stream()
                        .anyMatch(key -> key.contains("artist") && !key.endsWith("id") && !key.contains("."));
    }

    private static Map<Field, String> keys(Set<Field> fields) {
        Map<Field, String> keys = new EnumMap<>(Field.class);
        fields.forEach(field -> keys.put(field, Row.key(field.key())));
        return keys;
    }

    private static Topic topic(Row row) {
        return topic(
                row.text("type"),
                !row.text("id").isEmpty(),
                !row.text("timestamp").isEmpty());
    }
}
