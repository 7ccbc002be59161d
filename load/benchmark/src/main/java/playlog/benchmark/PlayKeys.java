package playlog.benchmark;

import java.time.Instant;
import playlog.model.Play;
import playlog.model.PlayKey;

/** Moves generated plays to the times that a benchmark needs. */
final class PlayKeys {
    private PlayKeys() {}

    static PlayKey at(Instant began, Play play) {
        return new PlayKey(began, play.title(), play.performer(), play.albumTitle(), play.albumYear(), play.number());
    }
}
