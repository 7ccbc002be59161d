package playlog.importer.layout;

import static java.time.ZoneOffset.UTC;

import com.google.common.collect.Sets;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import playlog.format.CatalogRules;
import playlog.format.EventRules;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.PlayFields;
import playlog.format.RawFields;
import playlog.importer.parse.ColumnUsage;
import playlog.importer.parse.NumberNormalizer;
import playlog.importer.parse.Row;
import playlog.importer.parse.TimestampParser;
import playlog.model.Event;
import playlog.model.Play;

/**
 * Collects one event's fields from a row. Layouts pass keys, not values, so that the report can name each field's
 * source column. A missing key gives no value.
 */
public final class EventBuilder {
    /** Excludes type, timestamp and title: without them an invalid event could turn into a play or an erase. */
    private static final Set<Field> OPTIONAL_FIELDS = Set.copyOf(Sets.difference(
            PlayFields.and(Field.KIND, Field.COUNTRY, Field.BORN, Field.DIED, Field.FOUNDED, Field.GENRE),
            Set.of(Field.TIMESTAMP, Field.TITLE)));

    private final RawFields fields = new RawFields();
    private final Map<String, Object> attributes = new LinkedHashMap<>();
    private final List<String> dropReasons = new ArrayList<>();
    private final Row row;
    private final ColumnUsage usage;
    private final TimestampParser timestamps;
    private final UserResolver userResolver;

    public EventBuilder(Row row, ColumnUsage usage, TimestampParser timestamps, UserResolver userResolver) {
        this.row = row;
        this.usage = usage;
        this.timestamps = timestamps;
        this.userResolver = userResolver;
    }

    /**
     * Reads a key's text and records it as a source of the field. Keys that filter rows are recorded under the type.
     */
    String read(Field field, String key) throws InvalidEventException {
        Object value = value(field, key);
        if (Row.isNested(value)) {
            throw new InvalidEventException(field, "must be text or a number, not a JSON object or list");
        }
        return Row.asText(value);
    }

    boolean isTrue(Field field, String key) throws InvalidEventException {
        return Row.isTrue(value(field, key));
    }

    EventBuilder set(Field field, @Nullable Object value) {
        fields.set(field, value);
        return this;
    }

    /** Keeps the type that the value has in the file. */
    EventBuilder copy(Field field, String key) throws InvalidEventException {
        return set(field, value(field, key));
    }

    EventBuilder track(String titleKey, String performerKey, String albumKey) throws InvalidEventException {
        return set(Field.TITLE, read(Field.TITLE, titleKey))
                .set(Field.PERFORMER, read(Field.PERFORMER, performerKey))
                .set(Field.ALBUM_TITLE, read(Field.ALBUM_TITLE, albumKey));
    }

    EventBuilder trackId(String key) {
        return set(Field.TRACK_ID, readOrDrop(Field.TRACK_ID, key));
    }

    EventBuilder attribute(String name, String key) {
        String text = readOrDrop(Field.ATTRIBUTES, key);
        return text.isEmpty() ? this : addAttribute(name, text);
    }

    EventBuilder flag(String name, String key) throws InvalidEventException {
        boolean isSet = isTrue(Field.ATTRIBUTES, key);
        return isSet || Row.isFalse(row.value(key)) ? addAttribute(name, isSet) : this;
    }

    /** The MusicBrainz ids of the track, the performer and the album. */
    EventBuilder musicBrainzIds(String trackKey, String performerKey, String albumKey) {
        return trackId(trackKey).attribute("performer_mbid", performerKey).attribute("album_mbid", albumKey);
    }

    EventBuilder year(Field field, String key) {
        return set(field, NumberNormalizer.year(readOrDrop(field, key)));
    }

    EventBuilder number(String key) {
        return set(Field.NUMBER, NumberNormalizer.trackNumber(readOrDrop(Field.NUMBER, key)));
    }

    EventBuilder lengthInMillis(String key) {
        return set(Field.LENGTH, NumberNormalizer.secondsOfMillis(readOrDrop(Field.LENGTH, key)));
    }

    EventBuilder lengthInSeconds(String key) {
        return lengthInSeconds(key, "");
    }

    /** {@code remedy} is appended to the reason reported when the length looks like milliseconds. */
    EventBuilder lengthInSeconds(String key, String remedy) {
        return set(Field.LENGTH, seconds(Field.LENGTH, key, remedy));
    }

    EventBuilder playedMillis(String key) {
        return set(Field.PLAYED_MS, NumberNormalizer.whole(readOrDrop(Field.PLAYED_MS, key)));
    }

    EventBuilder playedSeconds(String key) {
        return set(Field.PLAYED_MS, NumberNormalizer.millisOfSeconds(seconds(Field.PLAYED_MS, key, "")));
    }

    /** Assigns the play to {@code --user}, for layouts without a user column. */
    EventBuilder user() {
        return set(Field.USER_ID, userResolver.of("", false));
    }

    EventBuilder user(String key) throws InvalidEventException {
        return set(Field.USER_ID, userResolver.of(read(Field.USER_ID, key), key.equals("userid")));
    }

    /** Assigns the play to {@code --user}, if it was given. */
    void userIfGiven() {
        if (userResolver.isGiven()) {
            user();
        }
    }

    /** Aborts the import if {@code --user} was given and differs from this id. */
    void requireSameUser(String id) {
        userResolver.require(id);
    }

    /** The layout's zone, if it has one, applies to a time without an offset. */
    Instant time(String key, @Nullable ZoneId layoutZone) throws InvalidEventException {
        return timestamps.parse(read(Field.TIMESTAMP, key), layoutZone);
    }

    EventBuilder began(String key, @Nullable ZoneId layoutZone) throws InvalidEventException {
        return beganAt(time(key, layoutZone));
    }

    /** For a time that the layout has put together from several values. */
    EventBuilder beganAt(String time, @Nullable ZoneId layoutZone) throws InvalidEventException {
        return beganAt(timestamps.parse(time, layoutZone));
    }

    EventBuilder beganAt(Instant start) {
        // Clamped, because the epoch milliseconds of a date in 1970 would be read as the epoch seconds of a recent one.
        return set(Field.TIMESTAMP, Math.max(start.toEpochMilli(), Play.EARLIEST.toEpochMilli() - 1));
    }

    EventBuilder beganByWallClock(String key) throws InvalidEventException {
        return beganAt(timestamps.parseWallClock(read(Field.TIMESTAMP, key)));
    }

    /** For layouts that note, in UTC, when a play ended. */
    EventBuilder ended(String timeKey, String playedMsKey) throws InvalidEventException {
        Instant end = time(timeKey, UTC);
        playedMillis(playedMsKey);
        try {
            return beganAt(end.minusMillis(fields.requiredWhole(Field.PLAYED_MS)));
        } catch (InvalidEventException _) {
            recordDrop("played_ms: is missing or unusable, so the play's end stands for its start");
            return set(Field.PLAYED_MS, null).beganAt(end);
        }
    }

    void recordDrop(String reason) {
        dropReasons.add(reason);
    }

    /** The reason for each value that was dropped from the event. */
    public List<String> dropReasons() {
        return dropReasons;
    }

    /** The event, without the optional values that break a rule. */
    public Event event(Instant now) throws InvalidEventException {
        try {
            return strictEvent(now);
        } catch (InvalidEventException invalid) {
            Field field = Field.withKey(invalid.subject());
            if (field == null || !OPTIONAL_FIELDS.contains(field) || !fields.has(field)) {
                throw invalid;
            }
            set(field, null).recordDrop(invalid.getMessage());
            try {
                return event(now);
            } catch (InvalidEventException next) {
                // This kind of event requires the field after all.
                throw next.subject().equals(invalid.subject()) ? invalid : next;
            }
        }
    }

    private EventBuilder addAttribute(String name, Object value) {
        attributes.put(name, value);
        return set(Field.ATTRIBUTES, attributes);
    }

    private Event strictEvent(Instant now) throws InvalidEventException {
        return switch (PlaylogEvents.topic(
                fields.text(Field.TYPE), fields.has(Field.ID), fields.has(Field.TIMESTAMP))) {
            case CATALOG -> CatalogRules.event(fields);
            case USERS -> EventRules.user(fields, userResolver.ids());
            default -> EventRules.listening(fields, userResolver.ids(), now);
        };
    }

    private @Nullable Object value(Field field, String key) throws InvalidEventException {
        Object value = row.value(key);
        if (value != null || row.has(key)) {
            usage.used(key, field);
        }
        return value;
    }

    private String readOrDrop(Field field, String key) {
        try {
            return read(field, key);
        } catch (InvalidEventException e) {
            recordDrop(e.getMessage());
            return "";
        }
    }

    private String seconds(Field field, String key, String remedy) {
        String text = readOrDrop(field, key);
        if (NumberNormalizer.looksLikeMillis(text)) {
            recordDrop(field.key() + ": looks like milliseconds" + remedy);
            return "";
        }
        return NumberNormalizer.seconds(text);
    }
}
