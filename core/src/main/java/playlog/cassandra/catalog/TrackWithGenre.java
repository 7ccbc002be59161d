package playlog.cassandra.catalog;

import org.jspecify.annotations.Nullable;
import playlog.model.Track;

/** A track, with its album's genre where the table has that. */
public record TrackWithGenre(Track track, @Nullable String genre) {}
