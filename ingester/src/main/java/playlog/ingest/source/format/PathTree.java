package playlog.ingest.source.format;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import playlog.format.RawFields;

/** The paths that a mapping names, as a tree. Each path has a slot in the array that a reader fills. */
public final class PathTree {
    private static final int NO_SLOT = -1;

    private final Map<String, PathTree> children = new LinkedHashMap<>();
    private final int position;
    private final int index;
    private int slot = NO_SLOT;

    /** The index is the step to this node in a list, or -1 if that step is no number. */
    private PathTree(int position, int index) {
        this.position = position;
        this.index = index;
    }

    /** The slot of each path is its place in the list. The paths must differ. */
    public static PathTree of(List<JsonPointer> paths) {
        PathTree root = new PathTree(0, -1);
        for (int i = 0; i < paths.size(); i++) {
            PathTree node = root;
            for (JsonPointer rest = paths.get(i); !rest.matches(); rest = rest.tail()) {
                PathTree added = new PathTree(node.children.size(), rest.getMatchingIndex());
                node = node.children.computeIfAbsent(rest.getMatchingProperty(), _ -> added);
            }
            node.slot = i;
        }
        return root;
    }

    @Nullable
    PathTree child(String name) {
        return children.get(name);
    }

    @Nullable
    PathTree item(int wanted) {
        for (PathTree child : children.values()) {
            if (child.index == wanted) {
                return child;
            }
        }
        return null;
    }

    /** Its place among its parent's children. */
    int position() {
        return position;
    }

    /** Whether a path ends here, so that the whole value is needed. */
    boolean isSelected() {
        return slot != NO_SLOT;
    }

    /** Fills the slots of the paths that end at or below this node. */
    void fill(@Nullable Object value, @Nullable Object[] slots) {
        if (isSelected()) {
            slots[slot] = value;
        }
        if (children.isEmpty()) {
            return;
        }
        children.forEach((name, child) -> {
            if (value instanceof Map<?, ?> object) {
                child.fill(object.get(name), slots);
            } else if (value instanceof List<?> list && child.index >= 0 && child.index < list.size()) {
                child.fill(list.get(child.index), slots);
            } else if (value == RawFields.Marker.REPEATED) {
                child.fill(value, slots);
            }
        });
    }

    /** Fills this node's slot unless the record has. */
    void fillDefault(Object value, @Nullable Object[] slots) {
        if (isSelected() && slots[slot] == null) {
            slots[slot] = value;
        }
    }
}
