package playlog.model;

/** A catalog entry's identity. */
public sealed interface CatalogKey extends Key permits PerformerKey, AlbumKey, TrackKey {}
