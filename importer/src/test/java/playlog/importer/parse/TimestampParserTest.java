package playlog.importer.parse;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.format.InvalidEventException;
import playlog.importer.source.PeekableReader;

class TimestampParserTest {
    private final TimestampParser inBerlin = new TimestampParser(ZoneId.of("Europe/Berlin"), null);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1719835200",
                "1719835200000",
                "1719835200.0",
                "1,719,835,200",
                "1.7198352E9",
                "2024-07-01T12:00:00Z",
                "2024-07-01T12:00:00.000Z",
                "2024-7-1T12:00:00.0Z",
                "2024-07-01 12:00:00.000999 UTC",
                "2024-07-01T17:30+0530",
                "2024-07-01 07:00 GMT-05:00",
                "2024/07/01 14:00",
                "01.07.2024 14:00",
                "1 Jul 2024, 14:00 CEST",
                "01-JUL-24 14:00",
                "Monday, July 1, 2024 at 2:00\u202FPM"
            })
    void readsCommonFormats(String text) throws InvalidEventException {
        assertThat(inBerlin.parse(text, null)).isEqualTo("2024-07-01T12:00:00Z");
    }

    @Test
    void twelveAmIsMidnight() throws InvalidEventException {
        assertThat(inBerlin.parse("2024-01-02 12:05 AM", UTC)).isEqualTo("2024-01-02T00:05:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-07-01",
                "14:00",
                "2024-02-30 10:00",
                "2024-02-30T10:00:00Z",
                "1 Foo 2024 10:00",
                "Jul Aug 2024 10:00",
                "-5",
                "n/a"
            })
    void rejectsInvalidTimestamps(String text) {
        assertThatThrownBy(() -> inBerlin.parse(text, null)).isInstanceOf(InvalidEventException.class);
    }

    @Test
    void anUnknownZoneNamesItsOption() {
        assertThatThrownBy(() -> new TimestampParser(null, null).parse("2024-07-01 14:00", null))
                .hasMessageContaining("--zone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/07/2024 14:00", "24/07/01 14:00"})
    void anUnknownOrderNamesItsOption(String text) {
        assertThatThrownBy(() -> inBerlin.parse(text, null)).hasMessageContaining("--date-order");
    }

    @ParameterizedTest
    @CsvSource({"DMY,2003-02-01T10:00:00Z", "MDY,2003-01-02T10:00:00Z", "YMD,2001-02-03T10:00:00Z"})
    void theOptionSetsTheDateOrder(TimestampParser.DateOrder order, Instant expected) throws InvalidEventException {
        assertThat(new TimestampParser(UTC, order).parse("01/02/03 10:00", null))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "YMD,24-Jan-05,2024-01-05",
        "DMY,24-Jan-05,2005-01-24",
        "MDY,24-Jan-05,2005-01-24",
        "YMD,24 Jan 2005,2005-01-24",
        "DMY,2024-Jan-05,2024-01-05"
    })
    void theOptionSelectsTheYearInADateWithAMonthName(TimestampParser.DateOrder order, String date, String expected)
            throws InvalidEventException {
        assertThat(new TimestampParser(UTC, order).parse(date + " 10:00", null)).isEqualTo(expected + "T10:00:00Z");
    }

    @Test
    void aTextFarLongerThanAnyTimeIsRefused() {
        String text = "2024-07-01 14:00" + " ".repeat(PeekableReader.MAX_ROW_CHARS) + "Z";

        assertThatThrownBy(() -> inBerlin.parse(text, null)).isInstanceOf(InvalidEventException.class);
    }

    @Test
    void theDateOrderIsInferredFromAnEarlierRowAndMayNotChange() throws InvalidEventException {
        inBerlin.parse("1/31/2024 10:00", UTC);

        assertThat(inBerlin.parse("2/1/2024 10:00", UTC)).isEqualTo("2024-02-01T10:00:00Z");
        assertThatThrownBy(() -> inBerlin.parse("13/2/2024 10:00", UTC)).hasMessageContaining("contradicts");
    }
}
