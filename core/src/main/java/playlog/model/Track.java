package playlog.model;

import org.jspecify.annotations.Nullable;

/** A track, identified by its album and its number there. The length is in seconds. */
public record Track(
        String albumTitle,
        int albumYear,
        int number,
        String title,
        @Nullable Integer length) implements CatalogEvent {}
