package playlog.api.paging;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.select.PageKey;

/** A JSON object with up to {@code limit} items and the cursor to those after them. */
public final class PageBody<T> extends ChunkedBody<T> {
    /** A filtered page ends, however short, when it has read this many items. */
    public static final int MAX_SCANNED = 10_000;

    public PageBody(PagedList<T> list, @Nullable PageKey after, int limit) {
        super(list, after, limit, MAX_SCANNED);
    }

    @Override
    String prefix(boolean firstChunk) {
        return firstChunk ? "{\"" + list.kind().key() + "\":[" : "";
    }

    @Override
    void writeItem(JsonGenerator json, T item, boolean firstItem) throws IOException {
        if (!firstItem) {
            json.writeRaw(',');
        }
        writeObject(json, item);
    }

    @Override
    String suffix(@Nullable PageKey next) {
        return next == null ? "]}" : "],\"next_cursor\":\"" + Cursor.encode(list.cursorScope(), next) + "\"}";
    }

    @Override
    int withheldBytes() {
        return 0;
    }
}
