package playlog.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.UUID;
import playlog.event.MonthBucket;
import playlog.event.Play;

/**
 * A play, or its deletion, packed into one array in Cassandra's own encoding. The ingester holds hundreds of thousands
 * of these: as a {@link Play} each would be ten objects and twice the size.
 */
public final class PlayRow {
    private static final int ID = 0;
    private static final int MONTH = 16;
    private static final int TIMESTAMP = 20;
    private static final int ALBUM_YEAR = 28;
    private static final int NUMBER = 32;
    private static final int LENGTH = 36;
    private static final int PLAYED_MS = 40;
    private static final int WRITE_TIME = 44;
    private static final int DELETION = 52;
    private static final int ALBUM_TITLE_BYTES = 53;
    private static final int TITLE_BYTES = 55;
    private static final int TEXTS = 57;

    private static final int UNKNOWN = -1;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** Cassandra counts a date in days, with 1970-01-01 in the middle of the unsigned range. */
    private static final int EPOCH_DAY = Integer.MIN_VALUE;

    private final byte[] packed;

    /** A {@link MonthBucket} in one flat object, which is quick to look up. The month is never 0. */
    public record Partition(long idHigh, long idLow, int month) {
        /** Mixes well even when ids are counted up rather than random. */
        public long hash() {
            return ((idHigh * GOLDEN_RATIO + idLow) * GOLDEN_RATIO + month) * GOLDEN_RATIO;
        }
    }

    private PlayRow(byte[] packed) {
        this.packed = packed;
    }

    public static PlayRow of(Play play, boolean deletion, long writeTime) {
        byte[] albumTitle = play.albumTitle().getBytes(UTF_8);
        byte[] title = play.title().getBytes(UTF_8);
        byte[] performer = play.performer().getBytes(UTF_8);
        return new PlayRow(ByteBuffer.allocate(TEXTS + albumTitle.length + title.length + performer.length)
                .putLong(play.userId().getMostSignificantBits())
                .putLong(play.userId().getLeastSignificantBits())
                .putInt(EPOCH_DAY + firstDayOfMonth(play.timestamp()))
                .putLong(play.timestamp().toEpochMilli())
                .putInt(play.albumYear())
                .putInt(play.number())
                .putInt(requireNonNullElse(play.length(), UNKNOWN))
                .putInt(requireNonNullElse(play.playedMs(), UNKNOWN))
                .putLong(writeTime)
                .put((byte) (deletion ? 1 : 0))
                .putShort((short) albumTitle.length)
                .putShort((short) title.length)
                .put(albumTitle)
                .put(title)
                .put(performer)
                .array());
    }

    /** The row that {@link #writeTo} left at that place. */
    public static PlayRow copyOf(ByteBuffer source, int start, int size) {
        byte[] packed = new byte[size];
        source.get(start, packed);
        return new PlayRow(packed);
    }

    public void writeTo(ByteBuffer target) {
        target.put(packed);
    }

    /** The packed size. */
    public int size() {
        return packed.length;
    }

    public MonthBucket bucket() {
        ByteBuffer bytes = ByteBuffer.wrap(packed);
        return new MonthBucket(new UUID(bytes.getLong(ID), bytes.getLong(ID + 8)), MonthBucket.monthOf(timestamp()));
    }

    public Partition partition() {
        ByteBuffer bytes = ByteBuffer.wrap(packed);
        return new Partition(bytes.getLong(ID), bytes.getLong(ID + 8), bytes.getInt(MONTH));
    }

    public boolean sharesBucketWith(PlayRow other) {
        return Arrays.equals(packed, ID, TIMESTAMP, other.packed, ID, TIMESTAMP);
    }

    public boolean isDeletion() {
        return packed[DELETION] != 0;
    }

    public long writeTime() {
        return ByteBuffer.wrap(packed).getLong(WRITE_TIME);
    }

    /** At least the size Cassandra counts towards its batch thresholds. */
    public int bytes() {
        return Mutation.ROW_OVERHEAD + 2 * Mutation.CELL_OVERHEAD + (WRITE_TIME - TIMESTAMP) + (size() - TEXTS);
    }

    Instant timestamp() {
        return Instant.ofEpochMilli(ByteBuffer.wrap(packed).getLong(TIMESTAMP));
    }

    /** Binds the primary key, in the table's order, from the given index on. */
    BoundStatementBuilder bindKey(BoundStatementBuilder statement, int first) {
        ByteBuffer bytes = ByteBuffer.wrap(packed);
        int title = TEXTS + bytes.getShort(ALBUM_TITLE_BYTES);
        int performer = title + bytes.getShort(TITLE_BYTES);
        return statement
                .setBytesUnsafe(first, slice(ID, 16))
                .setBytesUnsafe(first + 1, slice(MONTH, 4))
                .setBytesUnsafe(first + 2, slice(TIMESTAMP, 8))
                .setBytesUnsafe(first + 3, slice(TEXTS, title - TEXTS))
                .setBytesUnsafe(first + 4, slice(ALBUM_YEAR, 4))
                .setBytesUnsafe(first + 5, slice(NUMBER, 4))
                .setBytesUnsafe(first + 6, slice(title, performer - title))
                .setBytesUnsafe(first + 7, slice(performer, size() - performer));
    }

    ByteBuffer lengthValue() {
        return optional(LENGTH);
    }

    ByteBuffer playedMsValue() {
        return optional(PLAYED_MS);
    }

    ByteBuffer writeTimeValue() {
        return slice(WRITE_TIME, 8);
    }

    /** Null would write a tombstone; an unset value writes nothing. */
    private ByteBuffer optional(int position) {
        return packed[position] == UNKNOWN ? ProtocolConstants.UNSET_VALUE : slice(position, 4);
    }

    private static int firstDayOfMonth(Instant instant) {
        long day = Math.floorDiv(instant.getEpochSecond(), Duration.ofDays(1).toSeconds());
        return (int) day - LocalDate.ofEpochDay(day).getDayOfMonth() + 1;
    }

    private ByteBuffer slice(int position, int size) {
        return ByteBuffer.wrap(packed, position, size);
    }
}
