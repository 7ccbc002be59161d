package playlog.model;

import java.util.List;

/** What tells an entry from others of its kind. A later entry with an equal key replaces an earlier one. */
public sealed interface Key permits PlayKey, CatalogKey {
    /** Each part of the key. */
    List<Object> parts();
}
