package playlog.imports;

import static java.time.ZoneOffset.UTC;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import playlog.event.Event;
import playlog.event.Events;
import playlog.event.Field;
import playlog.event.Fields;
import playlog.event.InvalidEventException;
import playlog.event.Play;

/** The fields of one event, while a layout collects them from a row. */
final class Draft {
    /** Never the type or the title: without them a broken event could turn into a play or an erase. */
    private static final Set<Field> DISPENSABLE = EnumSet.of(
            Field.PERFORMER,
            Field.ALBUM_TITLE,
            Field.ALBUM_YEAR,
            Field.NUMBER,
            Field.LENGTH,
            Field.PLAYED_MS,
            Field.KIND,
            Field.COUNTRY,
            Field.BORN,
            Field.DIED,
            Field.FOUNDED,
            Field.GENRE);

    private final Fields fields = new Fields();
    private final List<String> losses = new ArrayList<>();
    private final Times times;
    private final Owner owner;

    Draft(Times times, Owner owner) {
        this.times = times;
        this.owner = owner;
    }

    Draft set(Field field, @Nullable Object value) {
        fields.set(field, value);
        return this;
    }

    Draft year(Field field, String text) {
        return set(field, Numbers.year(text));
    }

    Draft track(String title, String performer, String album) {
        return set(Field.TITLE, title).set(Field.PERFORMER, performer).set(Field.ALBUM_TITLE, album);
    }

    /** Gives the play to its user. The text is what the row says about that, and is empty in most layouts. */
    Draft listener(String text) {
        return set(Field.USER_ID, owner.of(text));
    }

    /** Gives the play to the user given, if there is one. */
    void givenListener() {
        if (owner.isGiven()) {
            listener("");
        }
    }

    /** Stops the import if the event is about someone other than the user given. */
    void requireOwner(String id) {
        owner.require(id);
    }

    /** The layout's zone, if it has one, applies to a time without an offset. */
    Draft began(String time, @Nullable ZoneId layoutZone) throws InvalidEventException {
        return beganAt(times.parse(time, layoutZone));
    }

    /** For layouts that note, in UTC, when a play ended. */
    Draft ended(String time, String playedMs) throws InvalidEventException {
        Instant end = times.parse(time, UTC);
        set(Field.PLAYED_MS, Numbers.whole(playedMs));
        try {
            return beganAt(end.minusMillis(fields.requiredWhole(Field.PLAYED_MS)));
        } catch (InvalidEventException e) {
            lose("played_ms: is missing or unusable, so the play's end stands for its start");
            return set(Field.PLAYED_MS, null).beganAt(end);
        }
    }

    void lose(String reason) {
        losses.add(reason);
    }

    /** Why each value that was left out of the event could not be used. */
    List<String> losses() {
        return losses;
    }

    /** The event, without the optional values that break a rule. */
    Event event(Instant now) throws InvalidEventException {
        try {
            return strictEvent(now);
        } catch (InvalidEventException broken) {
            Field field = Field.withKey(broken.subject());
            if (field == null || !DISPENSABLE.contains(field) || !fields.has(field)) {
                throw broken;
            }
            set(field, null).lose(broken.getMessage());
            try {
                return event(now);
            } catch (InvalidEventException next) {
                // This kind of event requires the field after all.
                throw next.subject().equals(broken.subject()) ? broken : next;
            }
        }
    }

    private Event strictEvent(Instant now) throws InvalidEventException {
        return switch (EventFile.topic(fields.text(Field.TYPE), fields.has(Field.ID), fields.has(Field.TIMESTAMP))) {
            case CATALOG -> Events.catalog(fields);
            case USERS -> Events.user(fields);
            default -> Events.listening(fields, now);
        };
    }

    private Draft beganAt(Instant start) {
        // The milliseconds of a date in 1970 are few enough to pass for the seconds of a recent one.
        return set(Field.TIMESTAMP, Math.max(start.toEpochMilli(), Play.EARLIEST.toEpochMilli() - 1));
    }
}
