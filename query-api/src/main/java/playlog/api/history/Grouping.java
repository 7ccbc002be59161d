package playlog.api.history;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.model.Play;
import playlog.model.PlayKey;

/** What summaries and recent lists group plays by. */
enum Grouping {
    PERFORMERS,
    ALBUMS,
    TRACKS;

    /** A performer, an album or a track. What does not apply or is unknown is empty or 0. */
    record Name(String title, int year, String performer) {}

    /** Null if the play names no performer, or no album. */
    @Nullable
    Name nameOf(Play play) {
        return switch (this) {
            case PERFORMERS -> play.performer().isEmpty() ? null : new Name("", 0, play.performer());
            case ALBUMS ->
                play.albumTitle().isEmpty() ? null : new Name(play.albumTitle(), play.albumYear(), play.performer());
            case TRACKS -> new Name(play.key().title(), 0, play.performer());
        };
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    void write(JsonGenerator json, Name name) throws IOException {
        if (PlayKey.isTrackId(name.title())) {
            json.writeStringField(Field.TRACK_ID.key(), name.title().strip());
        } else if (!name.title().isEmpty()) {
            json.writeStringField((this == ALBUMS ? Field.ALBUM_TITLE : Field.TITLE).key(), name.title());
        }
        if (name.year() != 0) {
            json.writeNumberField(Field.ALBUM_YEAR.key(), name.year());
        }
        if (!name.performer().isEmpty()) {
            json.writeStringField(Field.PERFORMER.key(), name.performer());
        }
    }
}
