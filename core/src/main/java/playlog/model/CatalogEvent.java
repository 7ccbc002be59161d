package playlog.model;

/** An entry of the music catalog. It replaces, whole, the earlier entry of the same identity. */
public sealed interface CatalogEvent extends Event permits Performer, Album, Track {}
