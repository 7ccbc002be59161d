package playlog.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.format.json.JsonEventReader;
import playlog.format.json.JsonEventWriter;
import playlog.model.Delete;
import playlog.model.DeleteRange;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.UserId;

class EventRulesTest {
    private static final Instant NOW = Instant.parse("2025-01-01T00:00:00Z");
    private static final String USER = "\"user_id\":\"12345678-AAAA-bbbb-cccc-123456789abc\"";
    private static final String PLAY = USER + ",\"timestamp\":\"2024-03-10T12:00:00Z\",\"title\":\"X\"";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "2024-03-10T12:00:00Z"              | 2024-03-10T12:00:00Z
            "2024-03-10t12:00z"                 | 2024-03-10T12:00:00Z
            "2024-03-10 12:00:00.381999+00:00"  | 2024-03-10T12:00:00.381Z
            "2024-03-10T12:00:00,5+0130"        | 2024-03-10T10:30:00.500Z
            "2023-12-31T23:00:00-05"            | 2024-01-01T04:00:00Z
            "2024-02-29T23:59:59.999999999Z"    | 2024-02-29T23:59:59.999Z
            "2025-01-01T01:00:00Z"              | 2025-01-01T01:00:00Z
            "2016-12-31T23:59:60Z"              | 2016-12-31T23:59:59Z
            "2016-12-31 23:59:60,25z"           | 2016-12-31T23:59:59.250Z
            "2016-12-31T15:59:60.5-08:00"       | 2016-12-31T23:59:59.500Z
            "2017-01-01T05:29:60+0530"          | 2016-12-31T23:59:59Z
            946684800                           | 2000-01-01T00:00:00Z
            1710072000.3819                     | 2024-03-10T12:00:00.381Z
            "1710072000381"                     | 2024-03-10T12:00:00.381Z
            1710072000381999                    | 2024-03-10T12:00:00.381Z
            1710072000381999999                 | 2024-03-10T12:00:00.381Z
            1.710072e9                          | 2024-03-10T12:00:00Z
            """)
    void readsEverySpellingOfATimestamp(String json, Instant expected) throws Exception {
        assertThat(play(USER + ",\"title\":\"X\",\"timestamp\":" + json).timestamp())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"2024-03-10T12:00:00\"",
                "\"2024-03-10\"",
                "\"2023-02-29T12:00:00Z\"",
                "\"2024-03-10T24:00:01Z\"",
                "\"2016-12-31T12:00:60Z\"",
                "\"2016-12-31T23:59:60+01:00\"",
                "\"2016-12-31T23:59:61Z\"",
                "\"2024-03-10T12:00:00+01:00+01\"",
                "\"2024-03-10T12:00:00+00:00Z\"",
                "\"2024-03-10T12:00:00Z+00\"",
                "\"2024-03-10T12:00:00ZZ\"",
                "\"2024-03-10T12:00ZZ\"",
                "\"2024-03-10T12:00:00.Z\"",
                "\"1999-12-31T23:59:59.999Z\"",
                "\"2025-01-01T01:00:00.001Z\"",
                "\"+999999999-12-31T00:00:00Z\"",
                "\"yesterday\"",
                "2",
                "-1",
                "1e30",
                "1e999999999",
                "1e-999999999",
                "true",
                "null"
            })
    void rejectsATimestampThatIsUnclearOrOutOfRange(String json) {
        assertThatThrownBy(() -> play(USER + ",\"title\":\"X\",\"timestamp\":" + json))
                .hasMessageStartingWith("timestamp: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "number":"three"            | number: must be a number
            "number":1.5                | number: must be a whole number
            "album_year":2147483648     | album_year: must be a whole number
            "length":-0.2               | length: must not be negative
            "played_ms":[1]             | played_ms: must be a number
            "performer":311             | performer: must be text
            "performer":"\\ud83c"       | performer: holds half of a surrogate pair
            "title":"Y"                 | title: is given twice
            "type":"skip"               | type: must be play, delete or erase
            "a":1}{"b":2                | JSON: has more after the object
            "a":                        | JSON: is malformed
            """)
    void namesTheFieldAndTheCause(String extra, String reason) {
        assertThatThrownBy(() -> play(PLAY + "," + extra)).hasMessageStartingWith(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type":"performer","name":"Can","kind":"band","born":1968}        | born: a band has no birth year
            {"type":"performer","name":"Can","kind":"band","died":1979}        | died: a band has no year of death
            {"type":"performer","name":"Nico","kind":"musician","founded":1938} | founded: a musician has no founding year
            {"type":"album","title":"Tago Mago","performer":"Can"}             | year: is required
            {"name":"Can"}                                                     | type: is required
            """)
    void rejectsACatalogEntryThatBreaksARule(String json, String reason) {
        assertThatThrownBy(() -> CatalogRules.event(JsonEventReader.read(json.getBytes(UTF_8))))
                .hasMessage(reason);
    }

    @Test
    void cleansTextAndNumbersAndIgnoresWhatItDoesNotKnow() throws Exception {
        Play play = play(PLAY + """
                ,"performer":" Cafe\\u0301\\u0000 ","album_title":"","album_year":"1973","number":3.0,"length":412.5,
                "played_ms":null,"device":{"title":["nested"]},"name":true""");

        assertThat(play)
                .isEqualTo(new Play(play.userId(), new PlayKey(play.timestamp(), "X", "Café\0", "", 1973, 3))
                        .withLength(413));
    }

    @Test
    void takesInputUpToEachLimitAndNoFurther() throws Exception {
        assertThat(play(PLAY + ",\"performer\":\"" + "é".repeat(1024) + "\"").performer())
                .hasSize(1024);
        assertThatThrownBy(() -> play(PLAY + ",\"performer\":\"x" + "é".repeat(1024) + "\""))
                .hasMessageContaining("2049 bytes");

        assertThat(play(PLAY + ",\"a\":" + "[".repeat(31) + "]".repeat(31)).title())
                .isEqualTo("X");
        assertThatThrownBy(() -> play(PLAY + ",\"a\":" + "[".repeat(32) + "]".repeat(32)))
                .hasMessageContaining("nesting");

        String padding = " ".repeat(64 * 1024 - PLAY.length() - 2);
        assertThat(play(PLAY + padding).title()).isEqualTo("X");
        assertThatThrownBy(() -> play(PLAY + padding + " ")).hasMessageContaining("64 KiB");
    }

    @Test
    void takesOnlyUtf8() {
        String json = "{" + PLAY + ",\"performer\":\"Björk\"}";
        for (Charset other : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16LE)) {
            assertThatThrownBy(() -> JsonEventReader.read(json.getBytes(other))).hasMessageStartingWith("JSON: ");
        }
    }

    @Test
    void aByteOrderMarkIsPassedOver() throws Exception {
        byte[] marked = ("\uFEFF{" + PLAY + "}").getBytes(UTF_8);

        assertThat(EventRules.listening(JsonEventReader.read(marked), UserIdType.UUID, NOW))
                .isEqualTo(play(PLAY));
    }

    @Test
    void schemaRegistryFramingIsNamed() {
        byte[] avro = {0, 0, 0, 0, 7, (byte) 0xc4, 1};
        byte[] json = ("\0\0\1\2\3{" + PLAY + "}").getBytes(UTF_8);
        for (byte[] framed : List.of(avro, json)) {
            assertThatThrownBy(() -> JsonEventReader.read(framed)).hasMessageContaining("Schema Registry framing");
        }
        for (byte[] other : List.of(new byte[4], ("{" + PLAY + "}").getBytes(StandardCharsets.UTF_16BE))) {
            assertThatThrownBy(() -> JsonEventReader.read(other)).hasMessageStartingWith("JSON: ");
        }
    }

    /** Together the names are larger than the heap. */
    @Test
    void theNamesOfUnknownFieldsAreNotKept() throws Exception {
        String name = "x".repeat(60_000);
        for (int record = 0; record < 5000; record++) {
            assertThat(play(PLAY + ",\"" + record + name + "\":1").title()).isEqualTo("X");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "from",
                "to",
                "since",
                "until",
                "after",
                "before",
                "start",
                "end",
                "year",
                "month",
                "day",
                "date",
                "timestamp",
                "title",
                "performer",
                "album_title",
                "album_year",
                "number",
                "length",
                "played_ms",
                "genre",
                "track_id",
                "track",
                "song",
                "album",
                "artist"
            })
    void anEraseThatNamesATimeOrMusicIsRejectedButAPlayIsNot(String key) throws Exception {
        for (String value : List.of("\"2024-03\"", "7", "[\"a\",\"b\"]")) {
            assertThatThrownBy(() -> event(USER + ",\"type\":\"erase\",\"" + key + "\":" + value))
                    .hasMessageStartingWith("type: erase cannot have " + key + ",");
        }
        String extra = PLAY.contains('"' + key + '"') ? "" : ",\"" + key + "\":\"7\"";
        assertThat(play(PLAY + extra).title()).isEqualTo("X");
    }

    @ParameterizedTest
    @ValueSource(strings = {"since", "until", "after", "before", "month"})
    void aDeleteThatNamesARangeOtherwiseIsRejected(String key) {
        for (String rest : List.of(USER, PLAY)) {
            assertThatThrownBy(() -> event(rest + ",\"type\":\"delete\",\"" + key + "\":\"2024-03\""))
                    .hasMessageStartingWith("type: delete cannot have " + key + ",");
        }
    }

    @Test
    void aRangeDeleteAndAnEraseByKeyAreReadAndWrittenBack() throws Exception {
        UserId user = play(PLAY).user();
        for (Event removal : List.of(new DeleteRange(user, Instant.EPOCH, NOW), new Erase(user, true))) {
            assertThat(EventRules.listening(
                            JsonEventReader.read(JsonEventWriter.toJson(removal)), UserIdType.UUID, NOW))
                    .isEqualTo(removal);
        }
        assertThat(event(USER + ",\"type\":\"delete\",\"from\":1709251200,\"to\":\"2024-04-01T02:00:00+02:00\""))
                .isEqualTo(new DeleteRange(
                        user, Instant.parse("2024-03-01T00:00:00Z"), Instant.parse("2024-04-01T00:00:00Z")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'from':1709251200 | to: is required",
                "'to':1709251200 | from: is required",
                "'from':'2024-03-01','to':1711929600 | from: must be ISO 8601",
                "'from':2024,'to':1711929600 | from lies in 1970",
                "'from':1711929600,'to':1711929600 | from before to",
                "'from':1709251200,'to':1711929600,'performer':'Muse' | cannot have performer",
                "'from':1709251200,'to':1711929600,'timestamp':1709251201 | cannot have timestamp",
            })
    void aRangeIsNeverGuessedAt(String fields, String problem) {
        assertThatThrownBy(() -> event(USER + ",\"type\":\"delete\"," + fields.replace('\'', '"')))
                .hasMessageStartingWith("type: ")
                .hasMessageContaining(problem);
    }

    @Test
    void aRemovalMayCarryEmptyFieldsAndThoseThatNarrowNothing() throws Exception {
        assertThat(event(USER + ",\"type\":\"erase\",\"title\":\"\",\"to\":null,\"id\":7,\"reason\":\"asked\""))
                .isEqualTo(new Erase(play(PLAY).userId()));
        var delete = (Delete) event(PLAY + ",\"type\":\"delete\",\"track_id\":7,\"end\":1710072413");
        assertThat(delete.play().key()).isEqualTo(play(PLAY).key());
    }

    private static Play play(String fields) throws InvalidEventException {
        return (Play) event(fields);
    }

    private static Event event(String fields) throws InvalidEventException {
        return EventRules.listening(JsonEventReader.read(("{" + fields + "}").getBytes(UTF_8)), UserIdType.UUID, NOW);
    }
}
