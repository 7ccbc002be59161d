package playlog.api.history;

import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import playlog.api.http.QueryParameters;
import playlog.format.Field;
import playlog.model.Play;

/** The exact values that a play must have. Null stands for any. */
record PlayFilter(
        @Nullable String performer,
        @Nullable String albumTitle,
        @Nullable String title,
        @Nullable String trackId) implements Predicate<Play> {
    static final PlayFilter NONE = new PlayFilter(null, null, null, null);

    static PlayFilter requested(QueryParameters query) {
        Function<Field, @Nullable String> value = field -> query.has(field) ? query.text(field) : null;
        return new PlayFilter(
                value.apply(Field.PERFORMER),
                value.apply(Field.ALBUM_TITLE),
                value.apply(Field.TITLE),
                value.apply(Field.TRACK_ID));
    }

    @Override
    public boolean test(Play play) {
        return (performer == null || performer.equals(play.performer()))
                && (albumTitle == null || albumTitle.equals(play.albumTitle()))
                && (title == null || title.equals(play.title()))
                && (trackId == null || trackId.equals(play.trackId()));
    }
}
