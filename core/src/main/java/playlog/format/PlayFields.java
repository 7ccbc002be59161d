package playlog.format;

import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.UserId;

/** The fields of a play in events and in the API's responses, except its user's id. */
public final class PlayFields {
    /** A field, and its value in a play: an instant, a text, an integer, attributes, or null if it is unknown. */
    public record Accessor(Field field, Function<Play, @Nullable Object> value) {}

    private static final List<Accessor> OF_THE_KEY = List.of(
            new Accessor(Field.TIMESTAMP, Play::timestamp),
            new Accessor(Field.TITLE, Play::title),
            new Accessor(Field.PERFORMER, Play::performer),
            new Accessor(Field.ALBUM_TITLE, Play::albumTitle),
            new Accessor(Field.ALBUM_YEAR, play -> play.albumYear() == 0 ? null : play.albumYear()),
            new Accessor(Field.NUMBER, play -> play.number() == 0 ? null : play.number()));

    public static final List<Accessor> OUTSIDE_THE_KEY = List.of(
            new Accessor(Field.LENGTH, Play::length),
            new Accessor(Field.PLAYED_MS, Play::playedMs),
            new Accessor(Field.TRACK_ID, Play::trackId),
            new Accessor(Field.ATTRIBUTES, Play::attributes));

    /** In the order in which they are written. */
    public static final List<Accessor> ALL =
            Stream.concat(OF_THE_KEY.stream(), OUTSIDE_THE_KEY.stream()).toList();

    private PlayFields() {}

    /** The play, once {@link EventRules} has checked its user and its time. */
    static Play read(RawFields fields, UserId user, Instant timestamp) throws InvalidEventException {
        String trackId = fields.optionalId(Field.TRACK_ID);
        PlayKey key = new PlayKey(
                timestamp,
                trackId == null || fields.has(Field.TITLE)
                        ? fields.requiredText(Field.TITLE)
                        : PlayKey.titleOf(trackId),
                fields.text(Field.PERFORMER),
                fields.text(Field.ALBUM_TITLE),
                fields.whole(Field.ALBUM_YEAR),
                fields.whole(Field.NUMBER));
        return new Play(
                user,
                key,
                fields.rounded(Field.LENGTH),
                fields.rounded(Field.PLAYED_MS),
                trackId,
                fields.attributes(Field.ATTRIBUTES));
    }

    /** A play's fields and the given ones. */
    public static Set<Field> and(Field first, Field... others) {
        Set<Field> fields = EnumSet.of(first, others);
        ALL.forEach(accessor -> fields.add(accessor.field()));
        return fields;
    }
}
