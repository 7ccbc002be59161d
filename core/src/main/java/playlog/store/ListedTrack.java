package playlog.store;

import org.jspecify.annotations.Nullable;
import playlog.event.Track;

/** A track, with its album's genre where the table has that. */
public record ListedTrack(Track track, @Nullable String genre) {}
