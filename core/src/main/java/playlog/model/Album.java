package playlog.model;

import org.jspecify.annotations.Nullable;

/** An album, identified by title and year. */
public record Album(
        String title, int year, String performer, @Nullable String genre) implements CatalogEvent {}
