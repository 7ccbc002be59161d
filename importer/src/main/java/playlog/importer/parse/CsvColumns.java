package playlog.importer.parse;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of a CSV file. Its rows share this index, so a row costs nothing for the columns that are not read. */
final class CsvColumns {
    private static final int REPEATED = -1;

    private final List<String> names;
    private final List<String> keys;
    private final Map<String, Integer> positions = new HashMap<>();

    CsvColumns(List<String> names) {
        this.names = names;
        keys = names.stream().map(Row::key).toList();
        for (int i = 0; i < keys.size(); i++) {
            positions.merge(keys.get(i), i, (_, _) -> REPEATED);
        }
        positions.remove("");
    }

    int size() {
        return keys.size();
    }

    Row header() {
        return row(0, names);
    }

    Row row(long line, List<String> cells) {
        return new Row(line, Maps.transformValues(positions, position -> cell(cells, position)));
    }

    /** Concatenated files repeat the header. Comparing the first cell alone rules out nearly every row cheaply. */
    boolean isHeader(List<String> cells) {
        return cells.size() == keys.size()
                && Row.key(cells.getFirst()).equals(keys.getFirst())
                && cells.stream().map(Row::key).toList().equals(keys);
    }

    void addTo(ColumnUsage usage) {
        for (int i = 0; i < keys.size(); i++) {
            usage.found(keys.get(i), names.get(i));
        }
    }

    private static Object cell(List<String> cells, int position) {
        if (position == REPEATED) {
            return Row.REPEATED;
        }
        return position < cells.size() ? cells.get(position) : "";
    }
}
