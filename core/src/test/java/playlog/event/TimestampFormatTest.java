package playlog.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

class TimestampFormatTest {
    @Property(seed = "1")
    void isThatOfInstant(
            @ForAll @LongRange(min = -100_000_000_000L, max = 300_000_000_000L) long second,
            @ForAll("nanos") int nanos) {
        Instant instant = Instant.ofEpochSecond(second, nanos);
        var play = new Play(new UUID(0, 0), instant, "Time", "", "", 0, 0, null, null);

        assertThat(new String(EventWriter.toJson(play), UTF_8)).contains("\"timestamp\":\"" + instant + "\",");
    }

    @Provide
    Arbitrary<Integer> nanos() {
        return Arbitraries.oneOf(
                Arbitraries.just(0),
                Arbitraries.integers().between(0, 999).map(millis -> millis * 1_000_000),
                Arbitraries.integers().between(0, 999_999_999));
    }
}
