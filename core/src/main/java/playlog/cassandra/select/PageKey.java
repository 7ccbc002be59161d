package playlog.cassandra.select;

import java.time.Instant;
import playlog.model.Album;
import playlog.model.Play;
import playlog.model.Track;

/**
 * A place in a partition's order, after which a read resumes. It is a play's clustering key; the keys of the catalog's
 * tables are parts of that.
 */
public record PageKey(Instant timestamp, String albumTitle, int albumYear, int number, String title, String performer) {

    public static PageKey of(Play play) {
        return new PageKey(
                play.timestamp(), play.albumTitle(), play.albumYear(), play.number(), play.title(), play.performer());
    }

    public static PageKey of(Album album) {
        return new PageKey(Instant.EPOCH, album.title(), album.year(), 0, "", "");
    }

    public static PageKey of(Track track) {
        return new PageKey(Instant.EPOCH, track.albumTitle(), track.albumYear(), track.number(), "", "");
    }

    /** The place that exactly the plays before the instant come after. No play has it, for every play has a title. */
    public static PageKey before(Instant instant) {
        return new PageKey(instant, "", 0, 0, "", "");
    }

    /** The latest time that a play after this place can have. */
    public Instant latest() {
        return title.isEmpty() ? timestamp.minusMillis(1) : timestamp;
    }
}
