package playlog.ingest.source.format;

import org.jspecify.annotations.Nullable;
import playlog.format.InvalidEventException;

/** Picks a mapping's values out of the records of one schema, and skips the rest. For any thread. */
public interface ValueReader {
    /**
     * Fills the slots of its {@link PathTree} with {@linkplain playlog.format.json.JsonValues JSON values}, instants,
     * durations and {@link ImplicitDefault}s. A path that leads nowhere keeps null.
     */
    void read(FramedValue value, @Nullable Object[] slots) throws InvalidEventException;
}
