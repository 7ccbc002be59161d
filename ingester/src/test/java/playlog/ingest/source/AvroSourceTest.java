package playlog.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.ingest.source.registry.RegisteredSchema;

/** Avro's own writer makes the records. */
class AvroSourceTest {
    static final String SOURCE = """
        topic: playback
        format: avro
        fields: {user_id: /user, timestamp: /at, title: /title}
        attributes: {x: /x}
        """;
    private static final String TREE =
            "{'type':'record','name':'Tree','fields':[{'name':'below','type':['null','Tree']}]}";
    private final SourceFixture registry = new SourceFixture();
    private final SourceReader reader = registry.reader(SOURCE);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'boolean' | true | true
        'long' | -9007199254740993 | -9007199254740993
        'float' | 1.1 | 1.1
        'bytes' | 'abc' | 'YWJj'
        ['null','int','string'] | {'string':'é'} | 'é'
        {'type':'enum','name':'E','symbols':['A','B']} | 'B' | 'B'
        {'type':'array','items':['null','int']} | [null,{'int':1}] | [null,1]
        {'type':'map','values':'double'} | {'a':0.5} | {'a':0.5}
        {'type':'int','logicalType':'date'} | 19792 | '2024-03-10'
        {'type':'long','logicalType':'timestamp-nanos'} | 1710072000000000001 | '2024-03-10T12:00:00.000000001Z'
        {'type':'long','logicalType':'local-timestamp-millis'} | 1710072001000 | '2024-03-10T12:00:01'
        {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | 'A' | 0.65
        {'type':'fixed','name':'U','size':16,'logicalType':'uuid'} | '0123456789abcdef' | '30313233-3435-3637-3839-616263646566'
        """)
    void readsEachTypeByItsMeaningAndSkipsItWhereUnmapped(String type, String value, String attribute)
            throws IOException {
        byte[] record = record(type, value);
        registry.register(1, "AVRO", schema(type));
        String play = "{'user_id':'kim','timestamp':'2024-03-10T12:00:00.123Z','title':'Time'";
        assertThat(SourceFixture.read(reader, record)).isEqualTo(play + ",'attributes':{'x':" + attribute + "}}");
        assertThat(SourceFixture.read(registry.reader(SOURCE.replace("/x", "/y")), record))
                .isEqualTo(play + "}");
    }

    @Test
    void aSchemaMayReferToOthers() throws IOException {
        registry.register(
                1, "AVRO", schema("'Tree'"), new RegisteredSchema("Tree", "AVRO", TREE.replace('\'', '"'), List.of()));
        assertThat(SourceFixture.read(reader, record(TREE, "{'below':{'Tree':{'below':null}}}")))
                .contains("{'x':{'below':{'below':null}}}");
    }

    @Test
    void theIdMayBeInAHeader() throws IOException {
        registry.register(1, "AVRO", schema("'int'"));
        byte[] framed = record("'int'", "5");
        var record = SourceFixture.record(null, Arrays.copyOfRange(framed, 5, framed.length));
        record.headers()
                .add(
                        "__value_schema_id",
                        ByteBuffer.allocate(17)
                                .put((byte) 1)
                                .putLong(0)
                                .putLong(1)
                                .array());
        assertThat(SourceFixture.read(reader, record)).contains("{'x':5}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'string' | feffffff0f | avro: is cut short or malformed (schema 1)
        'string' | 02ff | avro: has text that is not UTF-8 (schema 1)
        'bytes' | 01 | avro: is cut short or malformed (schema 1)
        {'type':'array','items':'null'} | feffffffffffffff7f | avro: has too many values, or nesting deeper than 32 (schema 1)
        {'type':'record','name':'Loop','fields':[{'name':'again','type':'Loop'}]} | 00 | avro: has too many values, or nesting deeper than 32 (schema 1)
        ['null','int'] | 04 | avro: has a union branch or an enum symbol that does not exist (schema 1)
        'null' | 020000000000000000 | avro: has bytes left over (schema 1)
        'nothing' | 00 | schema: 1 cannot be read
        """)
    void aFalseClaimIsRejectedByName(String type, String hex, String reason) {
        registry.register(1, "AVRO", schema(type));
        assertThat(SourceFixture.read(
                        reader, SourceFixture.framed(1, HexFormat.of().parseHex("0261" + hex))))
                .startsWith(reason);
    }

    @Test
    void anotherFormatIsNamed() {
        registry.register(1, "PROTOBUF", "message A {}");
        assertThat(SourceFixture.read(reader, SourceFixture.framed(1)))
                .isEqualTo("schema: 1 is not avro, the source's format");
        assertThat(SourceFixture.read(reader, "{}".getBytes(UTF_8)))
                .isEqualTo("avro: is not in Schema Registry framing");
    }

    static String schema(String typeOfX) {
        return """
        {'type':'record','name':'Playback','fields':[{'name':'user','type':'string'},{'name':'x','type':%s},
          {'name':'at','type':{'type':'long','logicalType':'timestamp-micros'}},{'name':'title','type':['null','string']}]}
        """.formatted(typeOfX).replace('\'', '"');
    }

    /** A record of schema 1. */
    static byte[] record(String typeOfX, String x) throws IOException {
        Schema schema = new Schema.Parser().parse(schema(typeOfX));
        String json = "{'user':'kim','x':%s,'at':1710072000123456,'title':{'string':'Time'}}"
                .formatted(x)
                .replace('\'', '"');
        var bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(schema)
                .write(
                        new GenericDatumReader<>(schema)
                                .read(null, DecoderFactory.get().jsonDecoder(schema, json)),
                        EncoderFactory.get().directBinaryEncoder(bytes, null));
        return SourceFixture.framed(1, bytes.toByteArray());
    }
}
