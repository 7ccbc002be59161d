package playlog.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;
import playlog.model.PlayKey;

class TimestampFormatTest {
    /** From 1970 to the year 9892. */
    @Property(seed = "1")
    void isThatOfInstant(
            @ForAll @LongRange(max = 250_000_000_000L) long second, @ForAll @IntRange(max = 999) int millis) {
        Instant instant = Instant.ofEpochSecond(second).plusMillis(millis);
        var play = new Play(new UUID(0, 0), new PlayKey(instant, "Time", "", "", 0, 0));

        assertThat(new String(JsonEventWriter.toJson(play), UTF_8)).contains("\"timestamp\":\"" + instant + "\",");
    }
}
