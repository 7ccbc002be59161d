package playlog.ingest.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.ingest.deadletter.RejectedRecord;

/** Any bytes give a play or a named rejection. The work is bounded, as measured by the memory it allocates. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BinaryFuzzTest {
    private static final int TRIES = 40_000;
    private static final long MAX_ALLOCATED_BYTES = 48 << 20;
    private static final byte[] HUGE_VARINT = {-2, -1, -1, -1, 7};
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Random random = new Random(15);

    @ParameterizedTest
    @ValueSource(strings = {"/x", "/unmapped"})
    void avro(String path) throws IOException {
        String type = """
        {'type':'record','name':'X','fields':[{'name':'again','type':{'type':'array','items':'X'}},
          {'name':'nulls','type':{'type':'array','items':'null'}},
          {'name':'map','type':{'type':'map','values':['double',{'type':'int','logicalType':'time-millis'},
            {'type':'bytes','logicalType':'decimal','precision':9},{'type':'enum','name':'E','symbols':['A']},
            {'type':'fixed','name':'D','size':12,'logicalType':'duration'}]}}]}
        """;
        fuzz(
                new SourceFixture()
                        .register(1, "AVRO", AvroSourceTest.schema(type))
                        .reader(AvroSourceTest.SOURCE.replace("/x", path)),
                AvroSourceTest.record(
                        type,
                        "{'again':[{'again':[],'nulls':[null],'map':{'a':{'int':5},'b':{'bytes':'z'}}}],'nulls':[],'map':{'c':{'E':'A'},'d':{'D':'twelve bytes'}}}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/x", "/x/x/list/1", "/unmapped"})
    void protobuf(String path) throws IOException {
        String fields =
                "Playback x = 9; repeated sint64 list = 10; map<int32, Track> map = 11; google.protobuf.Struct any = 12; bytes raw = 13;";
        fuzz(
                new SourceFixture()
                        .register(1, "PROTOBUF", ProtobufSourceTest.schema(fields))
                        .reader(ProtobufSourceTest.SOURCE.replace("/x", path)),
                ProtobufSourceTest.record(
                        "4 {1: 2} 9 {9 {10: 'ab' 10: 3} 11 {1: 1 2 {1: 'T'}} 12 {1 {1: 'a' 2 {6 {1 {4: 1}}}}} 13: 'raw'}"));
    }

    private void fuzz(SourceReader reader, byte[] valid) {
        assertThat(SourceFixture.read(reader, valid)).startsWith("{");
        Set<String> outcomes = new HashSet<>();
        for (int i = 0; i < TRIES; i++) {
            byte[] value = valid;
            do {
                value = mutate(value);
            } while (random.nextInt(3) == 0);
            long before = THREADS.getCurrentThreadAllocatedBytes();
            SourceReader.Result result =
                    reader.readFetchingSchema(SourceFixture.record(null, value), SourceFixture.NOW);
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(MAX_ALLOCATED_BYTES);
            outcomes.add(
                    result instanceof SourceReader.Rejected rejected
                            ? rejected.reason().subject()
                            : result.getClass().getSimpleName());
        }
        assertThat(outcomes)
                .contains(
                        "Mapped",
                        "timestamp",
                        "schema",
                        reader.source().format().toString());
        assertThat(outcomes)
                .filteredOn(outcome -> !outcome.equals("Mapped"))
                .isSubsetOf(RejectedRecord.subjects().toList());
    }

    private byte[] mutate(byte[] value) {
        int at = random.nextInt(value.length + 1);
        byte[] head = Arrays.copyOf(value, at);
        byte[] tail = Arrays.copyOfRange(value, Math.min(value.length, at + random.nextInt(2)), value.length);
        byte[] noise = new byte[random.nextInt(50) == 0 ? random.nextInt(2_000) : 1];
        random.nextBytes(noise);
        return switch (random.nextInt(40)) {
            case 0 -> Bytes.concat(head, HUGE_VARINT, tail);
            case 1 -> Bytes.concat(head, repeated(Arrays.copyOf(tail, 1 + random.nextInt(4))), tail);
            case 2, 3 -> head;
            default -> Bytes.concat(head, noise, tail);
        };
    }

    private byte[] repeated(byte[] piece) {
        return Bytes.concat(Collections.nCopies(random.nextInt(15_000), piece).toArray(byte[][]::new));
    }
}
