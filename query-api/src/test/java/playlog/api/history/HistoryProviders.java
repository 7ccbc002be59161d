package playlog.api.history;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;
import playlog.model.Play;

/** Lets a class's properties name the generators of {@link Histories} in {@code @ForAll}. */
interface HistoryProviders {
    @Provide
    default Arbitrary<List<Play>> histories() {
        return Histories.histories();
    }

    @Provide
    default Arbitrary<ZoneId> zones() {
        return Histories.zones();
    }

    @Provide
    default Arbitrary<Map<String, String>> filters() {
        return Histories.filters();
    }
}
