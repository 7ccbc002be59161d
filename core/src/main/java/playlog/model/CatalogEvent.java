package playlog.model;

/** An entry of the music catalog. It replaces, whole, the earlier entry with the same key. */
public sealed interface CatalogEvent extends Event permits Performer, Album, Track {
    Key key();
}
