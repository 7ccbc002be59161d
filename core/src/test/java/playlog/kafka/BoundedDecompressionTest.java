package playlog.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;

/** Batches written and read by Kafka's own classes. */
class BoundedDecompressionTest {
    private static final Header SENDER = new RecordHeader("sender", new byte[] {1});

    static {
        BoundedDecompression.install();
    }

    @Property(seed = "1", tries = 100)
    void recordsWithinTheLimitsComeBackAsTheyWereSent(
            @ForAll("codecs") String codec,
            @ForAll @Size(min = 1, max = 5) List<@IntRange(min = -1, max = 3_000) Integer> sizes) {
        var random = new Random(1);
        List<SimpleRecord> sent = sizes.stream()
                .map(size -> new SimpleRecord(random.nextInt(1 << 30), bytes(size % 3 - 1), bytes(size), new Header[] {
                    new RecordHeader("é", bytes(size % 7 - 1)), SENDER
                }))
                .toList();

        List<Record> read = throughBatch(codec, sent.toArray(SimpleRecord[]::new));

        assertThat(read).map(SimpleRecord::new).isEqualTo(sent);
        assertThat(read).map(Record::offset).isSorted().doesNotHaveDuplicates();
    }

    @Property(seed = "2")
    void aHugeKeyValueOrHeaderIsCutAndTheNextRecordIsWhole(@ForAll("codecs") String codec) {
        byte[] huge = bytes(TopicAdmin.DEAD_LETTER_BYTES + 1);
        Header own = new RecordHeader("playlog.write-time", new byte[] {2});
        Header[] crowd = Stream.concat(Stream.generate(() -> SENDER).limit(100_000), Stream.of(own))
                .toArray(Header[]::new);
        var next = new SimpleRecord(5, bytes(3), bytes(4));

        List<Record> read = throughBatch(
                codec,
                new SimpleRecord(1, huge, huge),
                new SimpleRecord(2, null, bytes(9), new Header[] {
                    new RecordHeader("large", huge), new RecordHeader("n".repeat(100_000), new byte[1]), SENDER
                }),
                new SimpleRecord(3, (byte[]) null, null, crowd),
                next);

        byte[] start = Arrays.copyOf(huge, RecordShortener.SHORTENED_BYTES);
        assertThat(Utils.toArray(read.get(0).key())).isEqualTo(start);
        assertThat(Utils.toArray(read.get(0).value())).isEqualTo(start);
        assertThat(read.get(1).headers()).containsExactly(SENDER);
        assertThat(read.get(2).headers()).hasSizeLessThan(200).endsWith(own);
        assertThat(new SimpleRecord(read.get(3))).isEqualTo(next);
    }

    @Provide
    Arbitrary<String> codecs() {
        return Arbitraries.of("gzip", "snappy", "lz4", "zstd");
    }

    private static List<Record> throughBatch(String codec, SimpleRecord... records) {
        return Lists.newArrayList(
                MemoryRecords.withRecords(Compression.of(codec).build(), records)
                        .records());
    }

    private static byte[] bytes(int size) {
        if (size < 0) {
            return null;
        }
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
