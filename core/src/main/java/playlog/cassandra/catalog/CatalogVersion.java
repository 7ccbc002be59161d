package playlog.cassandra.catalog;

import playlog.model.CatalogEvent;

/** What an entry was from a write time on. */
public record CatalogVersion(CatalogEvent entry, long writeTime) {}
