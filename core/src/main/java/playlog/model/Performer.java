package playlog.model;

import org.jspecify.annotations.Nullable;

/** A musician or band. Null means unknown. */
public record Performer(
        String name,
        @Nullable String kind,
        @Nullable String country,
        @Nullable Integer born,
        @Nullable Integer died,
        @Nullable Integer founded)
        implements CatalogEvent {

    public static final String MUSICIAN = "musician";
    public static final String BAND = "band";

    @Override
    public PerformerKey key() {
        return new PerformerKey(name);
    }
}
