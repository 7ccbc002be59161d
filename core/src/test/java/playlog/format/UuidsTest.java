package playlog.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class UuidsTest {
    @Property(seed = "1")
    void readsEitherCase(@ForAll long high, @ForAll long low) {
        var id = new UUID(high, low);

        assertThat(Uuids.parse(id.toString())).isEqualTo(id);
        assertThat(Uuids.parse(id.toString().toUpperCase(Locale.ROOT))).isEqualTo(id);
    }

    @Property(seed = "1")
    void refusesAStrayCharacterAnywhere(@ForAll @IntRange(max = 35) int at) {
        var text = new StringBuilder("12345678-aaaa-bbbb-cccc-123456789abc");
        for (char stray : "g+ ٣İ".toCharArray()) {
            text.setCharAt(at, stray);

            assertThat(Uuids.parse(text.toString())).isNull();
        }
    }
}
