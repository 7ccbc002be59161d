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
import org.jspecify.annotations.Nullable;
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
    private static final int TEXTS = 52;

    private static final int UNKNOWN = -1;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** Cassandra counts a date in days, with 1970-01-01 in the middle of the unsigned range. */
    private static final int EPOCH_DAY = Integer.MIN_VALUE;

    private final byte[] packed;
    private final short albumTitleBytes;
    private final short titleBytes;
    private final boolean deletion;

    /** A {@link MonthBucket} in one flat object, which is quick to look up. The month is never 0. */
    public record Partition(long idHigh, long idLow, int month) {
        /** Mixes well even when ids are counted up rather than random. */
        @Override
        public int hashCode() {
            return Long.hashCode(((idHigh * GOLDEN_RATIO + idLow) * GOLDEN_RATIO + month) * GOLDEN_RATIO);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Partition that
                    && idLow == that.idLow
                    && idHigh == that.idHigh
                    && month == that.month;
        }
    }

    public PlayRow(Play play, boolean deletion, long writeTime) {
        byte[] albumTitle = play.albumTitle().getBytes(UTF_8);
        byte[] title = play.title().getBytes(UTF_8);
        byte[] performer = play.performer().getBytes(UTF_8);
        this.deletion = deletion;
        albumTitleBytes = (short) albumTitle.length;
        titleBytes = (short) title.length;
        packed = ByteBuffer.allocate(TEXTS + albumTitle.length + title.length + performer.length)
                .putLong(play.userId().getMostSignificantBits())
                .putLong(play.userId().getLeastSignificantBits())
                .putInt(EPOCH_DAY + firstDayOfMonth(play.timestamp()))
                .putLong(play.timestamp().toEpochMilli())
                .putInt(play.albumYear())
                .putInt(play.number())
                .putInt(requireNonNullElse(play.length(), UNKNOWN))
                .putInt(requireNonNullElse(play.playedMs(), UNKNOWN))
                .putLong(writeTime)
                .put(albumTitle)
                .put(title)
                .put(performer)
                .array();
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
        return deletion;
    }

    /** At least the size Cassandra counts towards its batch thresholds. */
    public int bytes() {
        return Mutation.ROW_OVERHEAD + packed.length - TEXTS;
    }

    Instant timestamp() {
        return Instant.ofEpochMilli(ByteBuffer.wrap(packed).getLong(TIMESTAMP));
    }

    /** Binds the primary key, in the table's order, from the given index on. */
    BoundStatementBuilder bindKey(BoundStatementBuilder statement, int first) {
        int title = TEXTS + albumTitleBytes;
        int performer = title + titleBytes;
        return statement
                .setBytesUnsafe(first, slice(ID, 16))
                .setBytesUnsafe(first + 1, slice(MONTH, 4))
                .setBytesUnsafe(first + 2, slice(TIMESTAMP, 8))
                .setBytesUnsafe(first + 3, slice(TEXTS, albumTitleBytes))
                .setBytesUnsafe(first + 4, slice(ALBUM_YEAR, 4))
                .setBytesUnsafe(first + 5, slice(NUMBER, 4))
                .setBytesUnsafe(first + 6, slice(title, titleBytes))
                .setBytesUnsafe(first + 7, slice(performer, packed.length - performer));
    }

    ByteBuffer length() {
        return optional(LENGTH);
    }

    ByteBuffer playedMs() {
        return optional(PLAYED_MS);
    }

    ByteBuffer writeTime() {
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
