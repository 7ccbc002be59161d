package playlog.format;

import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.Set;

/** Rejects a delete or an erase with an unsupported filter field. Ignoring the field would remove the wrong plays. */
final class RemovalRules {
    private static final Set<Field> RANGE =
            EnumSet.of(Field.FROM, Field.TO, Field.SINCE, Field.UNTIL, Field.AFTER, Field.BEFORE, Field.MONTH);

    /** A delete may repeat a play with all its producer's fields, so only an erase is rejected for these. */
    private static final Set<Field> OF_A_PLAY = PlayFields.and(
            Field.START,
            Field.END,
            Field.YEAR,
            Field.DAY,
            Field.DATE,
            Field.TRACK,
            Field.SONG,
            Field.ARTIST,
            Field.ALBUM,
            Field.GENRE);

    private RemovalRules() {}

    static void checkErase(RawFields fields) throws InvalidEventException {
        forbid(
                fields,
                Sets.union(RANGE, OF_A_PLAY),
                "erase",
                "as it removes a user's whole history; a delete removes one play");
    }

    static void checkDelete(RawFields fields) throws InvalidEventException {
        forbid(fields, RANGE, "delete", "as it removes one play; send one for each");
    }

    private static void forbid(RawFields fields, Set<Field> forbidden, String type, String reason)
            throws InvalidEventException {
        for (Field field : forbidden) {
            if (fields.has(field)) {
                // Naming the field as the cause would have an import drop it, if optional, and publish the rest.
                throw new InvalidEventException(Field.TYPE, type + " cannot have " + field.key() + ", " + reason);
            }
        }
    }
}
