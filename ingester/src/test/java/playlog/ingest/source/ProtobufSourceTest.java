package playlog.ingest.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Scanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.ingest.source.registry.RegisteredSchema;

/** Protobuf's own writer makes the records, from text that gives each field by its number. */
class ProtobufSourceTest {
    static final String SOURCE = """
        topic: playback
        format: protobuf
        fields: {user_id: /user_id, timestamp: /at, title: /track/name, length: /track/length, played_ms: /played}
        attributes: {x: /x}
        """;
    private static final String PLAY = "1: 77 2 {1: 1710072000 2: 250000000} 3 {1: 'Time'} ";
    private final SourceFixture registry = new SourceFixture();
    private final SourceReader reader = registry.reader(SOURCE);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        sint32 x = 9; | 9: 3 | -2
        uint64 x = 9; | 9: 18446744073709551615 | 18446744073709551615
        bool x = 9; | 10: 1 | false
        Device x = 9; | 9: 1 | 'PHONE'
        Device x = 9; | 10: 1 | 'UNKNOWN'
        Device x = 9; | 9: 5 | 5
        repeated int32 x = 9; | 9: '\\001\\002' 9: 3 | [1,2,3]
        repeated Track x = 9; | 9 {1: 'A'} 9 {1: 'B'} | [{'name':'A'},{'name':'B'}]
        map<string, int32> x = 9; | 9 {1: 'a' 2: 1} 9 {1: 'b'} | {'a':1,'b':0}
        oneof kind { string x = 9; int32 y = 10; } | 9: 'é' | 'é'
        google.protobuf.Int32Value x = 9; | 9: '' | 0
        google.protobuf.Struct x = 9; | 9 {1 {1: 'a' 2 {3: 'b'}}} | {'a':'b'}
        """)
    void readsEachTypeByItsMeaning(String field, String value, String attribute) throws IOException {
        registry.register(1, "PROTOBUF", schema(field));
        assertThat(SourceFixture.read(reader, record(value + " 4 {1: 2 2: 500000000}")))
                .isEqualTo(
                        "{'user_id':'77','timestamp':'2024-03-10T12:00:00.250Z','title':'Time','played_ms':2500,'attributes':{'x':"
                                + attribute + "}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "optional int32 x = 9;",
                "string x = 9;",
                "oneof kind { int32 x = 9; int32 y = 10; }",
                "Track x = 9;"
            })
    void whatARecordLacksIsAbsent(String field) throws IOException {
        registry.register(1, "PROTOBUF", schema(field));
        assertThat(SourceFixture.read(reader, record("10: 1"))).endsWith("'title':'Time'}");
    }

    @Test
    void aMissingNumericIdIsNotUserZero() {
        registry.register(1, "PROTOBUF", schema(""));
        assertThat(SourceFixture.read(reader, SourceFixture.framed(1, new byte[] {2, 2})))
                .isEqualTo("user_id: is required (from /user_id)");
    }

    @Test
    void aSchemaMayImportOthers() throws IOException {
        String imported = "syntax = 'proto3'; package shared; message Place { string city = 1; }";
        registry.register(
                1,
                "PROTOBUF",
                schema("shared.Place x = 9;").replace("enum Device", "import \"place.proto\"; enum Device"),
                new RegisteredSchema("place.proto", "PROTOBUF", imported.replace('\'', '"'), List.of()));
        assertThat(SourceFixture.read(reader, record("9 {1: 'Oslo'}"))).contains("{'x':{'city':'Oslo'}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0208 | names a message that does not exist
        02024affffffff07 | is cut short or malformed
        02020a00 | has a field of the wrong type
        0202120a08ffffffffffffffff7f | has a time that is out of range
        """)
    void aFalseClaimIsRejectedByName(String hex, String problem) {
        registry.register(1, "PROTOBUF", schema("string x = 9;"));
        assertThat(SourceFixture.read(
                        reader, SourceFixture.framed(1, HexFormat.of().parseHex(hex))))
                .isEqualTo("protobuf: " + problem + " (schema 1)");
    }

    @Test
    void nestingIsBoundedWhetherItIsMappedOrSkipped() throws IOException {
        registry.register(1, "PROTOBUF", schema("Playback x = 9;"));
        assertThat(SourceFixture.read(reader, record("9 {".repeat(40) + "}".repeat(40))))
                .contains("nesting deeper than 32");
        byte[] groups = new byte[60_000];
        Arrays.fill(groups, (byte) (10 << 3 | 3));
        assertThat(SourceFixture.read(reader, SourceFixture.framed(1, new byte[] {2, 2}, groups)))
                .startsWith("protobuf: ");
    }

    static String schema(String moreFields) {
        return """
        syntax = "proto3";
        package music;
        import "google/protobuf/timestamp.proto";
        import "google/protobuf/duration.proto";
        import "google/protobuf/wrappers.proto";
        import "google/protobuf/struct.proto";
        enum Device { UNKNOWN = 0; PHONE = 1; }
        message Track { string name = 1; int32 length = 2; }
        message Playback {
          int64 user_id = 1;
          google.protobuf.Timestamp at = 2;
          Track track = 3;
          google.protobuf.Duration played = 4;
          %s
        }
        """.formatted(moreFields);
    }

    /** A Playback of schema 1. */
    static byte[] record(String moreFields) throws IOException {
        return SourceFixture.framed(
                1,
                new byte[] {2, 2},
                encode(new Scanner((PLAY + moreFields).replace("{", "{ ").replace("}", " }"))));
    }

    /** Fields such as {@code 1: 77}, {@code 2: 'text'} and {@code 3 {1: 5}}, up to a closing brace. */
    private static byte[] encode(Scanner text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var output = CodedOutputStream.newInstance(bytes);
        while (text.hasNext()) {
            String name = text.next();
            if (name.equals("}")) {
                break;
            }
            int number = Integer.parseInt(name.replace(":", ""));
            String value = text.next();
            if (value.equals("{")) {
                output.writeByteArray(number, encode(text));
            } else if (value.startsWith("'")) {
                output.writeString(number, value.replace("'", "").translateEscapes());
            } else {
                output.writeUInt64(number, Long.parseUnsignedLong(value));
            }
        }
        output.flush();
        return bytes.toByteArray();
    }
}
