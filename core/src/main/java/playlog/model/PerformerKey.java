package playlog.model;

import java.util.List;

/** A performer's identity. */
public record PerformerKey(String name) implements CatalogKey {
    @Override
    public List<Object> parts() {
        return List.of(name);
    }
}
