package playlog.model;

/** An entry of the music catalog, or its delete. It replaces, whole, the earlier entry with the same key. */
public sealed interface CatalogEvent extends Event permits Performer, Album, Track, CatalogDelete {
    CatalogKey key();
}
