package playlog.api.paging;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import playlog.api.http.QueryParameters;
import playlog.cassandra.select.PageKey;
import playlog.format.json.JsonEventWriter;

/**
 * A list as a response body, with one chunk for each read. An ordinary page is a single chunk. Rows that do not fit a
 * chunk are dropped and read again later, so a slow client holds at most one chunk, whatever it asked for.
 */
public abstract sealed class ChunkedBody<T> permits PageBody, NdjsonBody {
    /** Enough for 1,000 plays with texts of ordinary length. */
    public static final int CHUNK_BYTES = 256 * 1024;

    final PagedList<T> list;
    private @Nullable PageKey after;
    private long remaining;
    private long scanBudget;
    private int rowsPerChunk = QueryParameters.MAX_LIMIT;
    private boolean started;
    private boolean finished;

    ChunkedBody(PagedList<T> list, @Nullable PageKey after, long limit, long maxScanned) {
        this.list = list;
        scanBudget = maxScanned;
        this.after = after;
        remaining = limit;
    }

    /** The text that a chunk starts with. */
    abstract String prefix(boolean firstChunk);

    abstract void writeItem(JsonGenerator json, T item, boolean firstItem) throws IOException;

    /** The text that the last chunk ends with. {@code next} is null at the end of the list. */
    abstract String suffix(@Nullable PageKey next);

    /** How many bytes to cut off the end of every chunk but the last, for the next one's prefix to restore. */
    abstract int withheldBytes();

    public boolean isFinished() {
        return finished;
    }

    /** The most items that the next chunk is made from. */
    int rows() {
        return (int) Math.min(list.filter() == null ? remaining : scanBudget, rowsPerChunk);
    }

    /** Empty if the list goes on and its filter passed none of the items read. */
    public CompletionStage<ByteBuf> next(BooleanSupplier maySlice) {
        // The extra row tells whether the list goes on.
        return list.source().read(after, rows() + 1, maySlice).thenApply(this::chunk);
    }

    private ByteBuf chunk(List<T> items) {
        ByteArrayBuilder bytes = new ByteArrayBuilder(Math.min(256 * (items.size() + 1), CHUNK_BYTES));
        try (JsonGenerator json = JsonEventWriter.JSON.createGenerator(bytes).setRootValueSeparator(null)) {
            json.writeRaw(prefix(!started));
            Predicate<T> filter = list.filter();
            int most = Math.min(items.size(), rows());
            int scanned = 0;
            while (scanned < most && remaining > 0 && bytes.size() + json.getOutputBuffered() < CHUNK_BYTES) {
                T item = items.get(scanned++);
                if (filter == null || filter.test(item)) {
                    writeItem(json, item, !started);
                    started = true;
                    remaining--;
                }
            }
            rowsPerChunk = scanned < most ? scanned : Math.min(scanned + scanned / 8 + 1, QueryParameters.MAX_LIMIT);
            advance(items, scanned);
            if (finished) {
                json.writeRaw(suffix(after));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!started && !finished) {
            return Unpooled.EMPTY_BUFFER;
        }
        ByteBuf chunk = Unpooled.wrappedBuffer(bytes.toByteArray());
        return finished ? chunk : chunk.writerIndex(chunk.writerIndex() - withheldBytes());
    }

    final void writeObject(JsonGenerator json, T item) throws IOException {
        json.writeStartObject();
        list.kind().writer().write(json, item);
        json.writeEndObject();
    }

    private void advance(List<T> items, int scanned) {
        boolean more = scanned < items.size();
        after = more ? list.kind().between().apply(items.get(scanned - 1), items.get(scanned)) : null;
        scanBudget -= scanned;
        finished = !more || remaining == 0 || scanBudget == 0;
    }
}
