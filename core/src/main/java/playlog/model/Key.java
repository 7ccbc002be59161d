package playlog.model;

import java.util.List;

/** What tells an entry from others of its kind. A later entry with an equal key replaces an earlier one. */
public sealed interface Key permits PlayKey, PerformerKey, AlbumKey, TrackKey {
    /** Each part of the key. */
    List<Object> parts();
}
