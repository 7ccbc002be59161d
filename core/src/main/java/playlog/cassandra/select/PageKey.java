package playlog.cassandra.select;

import java.time.Instant;
import playlog.model.Album;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;
import playlog.model.TrackKey;

/**
 * The clustering key after which a read resumes. Every cursor has the shape of a play's key, and those of the catalog
 * use a part of it.
 */
public record PageKey(PlayKey key) {
    public static PageKey of(Play play) {
        return new PageKey(play.key());
    }

    public static PageKey of(Album album) {
        return of(new TrackKey(album.key(), 0));
    }

    public static PageKey of(Track track) {
        return of(track.key());
    }

    /** Lies between the plays before the instant and the others. No play has this key, because every play has a title or a track id. */
    public static PageKey before(Instant instant) {
        return new PageKey(new PlayKey(instant, "", "", "", 0, 0));
    }

    public Instant timestamp() {
        return key.timestamp();
    }

    /** The latest time that a play after this key can have. */
    public Instant latest() {
        return key.title().isEmpty() ? timestamp().minusMillis(1) : timestamp();
    }

    private static PageKey of(TrackKey track) {
        return new PageKey(new PlayKey(
                Instant.EPOCH, "", "", track.album().title(), track.album().year(), track.number()));
    }
}
