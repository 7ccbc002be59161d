package playlog.event;

import static playlog.event.Field.ALBUM_TITLE;
import static playlog.event.Field.ALBUM_YEAR;
import static playlog.event.Field.BORN;
import static playlog.event.Field.COUNTRY;
import static playlog.event.Field.DIED;
import static playlog.event.Field.FOUNDED;
import static playlog.event.Field.GENRE;
import static playlog.event.Field.ID;
import static playlog.event.Field.KIND;
import static playlog.event.Field.LENGTH;
import static playlog.event.Field.NAME;
import static playlog.event.Field.NUMBER;
import static playlog.event.Field.PERFORMER;
import static playlog.event.Field.PLAYED_MS;
import static playlog.event.Field.TIMESTAMP;
import static playlog.event.Field.TITLE;
import static playlog.event.Field.TYPE;
import static playlog.event.Field.USER_ID;
import static playlog.event.Field.YEAR;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which fields make which event, and the rules between fields. */
public final class Events {
    private Events() {}

    /** An event of the {@code plays} topic that reached the broker at the given time. */
    public static Event listening(Fields fields, Instant published) throws InvalidEventException {
        return switch (fields.text(TYPE)) {
            case "", "play" -> play(fields, published);
            case "delete" -> {
                RemovalRules.checkDelete(fields);
                yield new Delete(play(fields, published));
            }
            case "erase" -> {
                RemovalRules.checkErase(fields);
                yield new Erase(fields.uuid(USER_ID));
            }
            default -> throw new InvalidEventException(TYPE, "must be play, delete or erase");
        };
    }

    public static Play play(Fields fields, Instant published) throws InvalidEventException {
        UUID userId = fields.uuid(USER_ID);
        Instant timestamp = fields.instant(TIMESTAMP);
        if (timestamp.isBefore(Play.EARLIEST)) {
            throw new InvalidEventException(TIMESTAMP, "is before 2000-01-01");
        }
        if (timestamp.isAfter(published.plus(Play.CLOCK_ALLOWANCE))) {
            throw new InvalidEventException(TIMESTAMP, "is more than an hour in the future");
        }
        return new Play(
                userId,
                timestamp,
                fields.requiredText(TITLE),
                fields.text(PERFORMER),
                fields.text(ALBUM_TITLE),
                fields.whole(ALBUM_YEAR),
                fields.whole(NUMBER),
                fields.rounded(LENGTH),
                fields.rounded(PLAYED_MS));
    }

    public static User user(Fields fields) throws InvalidEventException {
        return new User(fields.uuid(ID), fields.requiredText(NAME));
    }

    public static CatalogEvent catalog(Fields fields) throws InvalidEventException {
        return switch (fields.requiredText(TYPE)) {
            case "performer" -> performer(fields);
            case "album" ->
                new Album(
                        fields.requiredText(TITLE),
                        fields.requiredWhole(YEAR),
                        fields.requiredText(PERFORMER),
                        fields.optionalText(GENRE));
            case "track" ->
                new Track(
                        fields.requiredText(ALBUM_TITLE),
                        fields.requiredWhole(ALBUM_YEAR),
                        fields.requiredWhole(NUMBER),
                        fields.requiredText(TITLE),
                        fields.rounded(LENGTH));
            default -> throw new InvalidEventException(TYPE, "must be performer, album or track");
        };
    }

    private static Performer performer(Fields fields) throws InvalidEventException {
        Performer performer = new Performer(
                fields.requiredText(NAME),
                fields.optionalText(KIND),
                fields.optionalText(COUNTRY),
                fields.optionalWhole(BORN),
                fields.optionalWhole(DIED),
                fields.optionalWhole(FOUNDED));
        switch (fields.text(KIND)) {
            case Performer.BAND -> {
                forbid(BORN, performer.born(), "a band has no birth year");
                forbid(DIED, performer.died(), "a band has no year of death");
            }
            case Performer.MUSICIAN -> forbid(FOUNDED, performer.founded(), "a musician has no founding year");
            case "" -> {}
            default -> throw new InvalidEventException(KIND, "must be musician or band");
        }
        return performer;
    }

    private static void forbid(Field field, @Nullable Integer year, String problem) throws InvalidEventException {
        if (year != null) {
            throw new InvalidEventException(field, problem);
        }
    }
}
