package playlog.model;

/** Removes the catalog entry that has this key, and no other. */
public record CatalogDelete(CatalogKey key) implements CatalogEvent {}
