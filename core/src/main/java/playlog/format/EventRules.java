package playlog.format;

import static playlog.format.Field.ID;
import static playlog.format.Field.NAME;
import static playlog.format.Field.TIMESTAMP;
import static playlog.format.Field.TYPE;
import static playlog.format.Field.USER_ID;

import java.time.Instant;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.User;
import playlog.model.UserId;

/** Which fields make which play, removal or profile, and the rules between fields. */
public final class EventRules {
    private EventRules() {}

    /** An event of the {@code plays} topic that reached the broker at the given time. */
    public static Event listening(RawFields fields, UserIds ids, Instant published) throws InvalidEventException {
        return switch (fields.text(TYPE)) {
            case "", "play" -> play(fields, ids, published);
            case "delete" -> RemovalRules.delete(fields, ids, published);
            case "erase" -> RemovalRules.erase(fields, ids);
            default -> throw new InvalidEventException(TYPE, "must be play, delete or erase");
        };
    }

    public static Play play(RawFields fields, UserIds ids, Instant published) throws InvalidEventException {
        UserId user = fields.userId(USER_ID, ids);
        Instant timestamp = fields.instant(TIMESTAMP);
        if (timestamp.isBefore(Play.EARLIEST)) {
            throw new InvalidEventException(TIMESTAMP, "is before 2000-01-01");
        }
        if (timestamp.isAfter(published.plus(Play.CLOCK_ALLOWANCE))) {
            throw new InvalidEventException(TIMESTAMP, "is more than an hour in the future");
        }
        return PlayFields.read(fields, user, timestamp);
    }

    public static User user(RawFields fields, UserIds ids) throws InvalidEventException {
        return new User(fields.userId(ID, ids), fields.requiredText(NAME));
    }
}
