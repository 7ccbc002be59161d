package playlog.store;

import java.time.Instant;
import playlog.event.Album;
import playlog.event.Play;
import playlog.event.Track;

/**
 * A place in a partition's order, after which a read resumes. It is a play's clustering key; the keys of the catalog's
 * tables are parts of that.
 */
public record Position(
        Instant timestamp, String albumTitle, int albumYear, int number, String title, String performer) {

    public static Position of(Play play) {
        return new Position(
                play.timestamp(), play.albumTitle(), play.albumYear(), play.number(), play.title(), play.performer());
    }

    public static Position of(Album album) {
        return new Position(Instant.EPOCH, album.title(), album.year(), 0, "", "");
    }

    public static Position of(Track track) {
        return new Position(Instant.EPOCH, track.albumTitle(), track.albumYear(), track.number(), "", "");
    }

    /** The place that exactly the plays before the instant come after. No play has it, for every play has a title. */
    public static Position before(Instant instant) {
        return new Position(instant, "", 0, 0, "", "");
    }

    /** The latest time that a play after this place can have. */
    public Instant latest() {
        return title.isEmpty() ? timestamp.minusMillis(1) : timestamp;
    }
}
