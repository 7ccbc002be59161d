package playlog.ingest.source.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.json.JsonEventReader;
import playlog.format.json.JsonRecords;
import playlog.format.json.JsonValues;

/** Picks a mapping's values out of JSON records, which need no schema. For any thread. */
public record JsonReader(PathTree paths, int slotCount) {
    public @Nullable Object[] read(byte[] value) throws InvalidEventException {
        int start = JsonEventReader.hasRegistryFraming(value) ? JsonEventReader.REGISTRY_HEADER_BYTES : 0;
        return JsonRecords.read(value, start, parser -> {
            @Nullable Object[] slots = new Object[slotCount];
            select(parser, paths, slots);
            return slots;
        });
    }

    private static void select(JsonParser parser, @Nullable PathTree node, @Nullable Object[] slots)
            throws IOException {
        if (node == null) {
            parser.skipChildren();
        } else if (node.isSelected()) {
            node.fill(JsonValues.read(parser), slots);
        } else if (parser.isExpectedStartObjectToken()) {
            selectMembers(parser, node, slots);
        } else if (parser.isExpectedStartArrayToken()) {
            for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
                select(parser, node.item(i), slots);
            }
        }
    }

    private static void selectMembers(JsonParser parser, PathTree node, @Nullable Object[] slots) throws IOException {
        BitSet seen = new BitSet();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            PathTree child = node.child(name);
            select(parser, child, slots);
            if (child != null) {
                if (seen.get(child.position())) {
                    child.fill(RawFields.Marker.REPEATED, slots);
                }
                seen.set(child.position());
            }
        }
    }
}
