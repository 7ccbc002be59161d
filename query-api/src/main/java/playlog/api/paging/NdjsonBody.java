package playlog.api.paging;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import playlog.cassandra.select.PageKey;

/** Every item, one a line. Each chunk but the last stops inside a line, so a failed read leaves broken JSON. */
public final class NdjsonBody<T> extends ChunkedBody<T> {
    private static final String LINE_END = "}\n";

    public NdjsonBody(PagedList<T> list, @Nullable PageKey after) {
        super(list, after, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    @Override
    String prefix(boolean firstChunk) {
        return firstChunk ? "" : LINE_END;
    }

    @Override
    void writeItem(JsonGenerator json, T item, boolean firstItem) throws IOException {
        writeObject(json, item);
        json.writeRaw('\n');
    }

    @Override
    String suffix(@Nullable PageKey next) {
        return "";
    }

    @Override
    int withheldBytes() {
        return LINE_END.length();
    }
}
