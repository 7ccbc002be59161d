package playlog.importer.parse;

import java.util.HashMap;
import java.util.Map;

/**
 * The path of a value in a JSON row, with a key such as "artist.name". One file's paths are cached in a tree, so that
 * each key is normalised once.
 */
final class JsonPath {
    private static final class Tree {
        private final ColumnUsage usage;
        private int size;

        Tree(ColumnUsage usage) {
            this.usage = usage;
        }
    }

    private final Tree tree;
    private final String key;
    private final String name;
    private final boolean isRoot;
    private final Map<String, JsonPath> children = new HashMap<>();
    private boolean isRecorded;

    private JsonPath(Tree tree, String key, String name, boolean isRoot) {
        this.tree = tree;
        this.key = key;
        this.name = ColumnUsage.shortened(name);
        this.isRoot = isRoot;
    }

    static JsonPath root(ColumnUsage usage) {
        return new JsonPath(new Tree(usage), "", "", true);
    }

    JsonPath child(String childName) {
        JsonPath child = children.get(childName);
        if (child == null) {
            child = isRoot
                    ? new JsonPath(tree, Row.key(childName), childName, false)
                    : new JsonPath(tree, key + "." + Row.key(childName), name + "." + childName, false);
            if (tree.size < ColumnUsage.MAX_NAMES && childName.length() <= ColumnUsage.MAX_NAME_CHARS) {
                tree.size++;
                children.put(childName, child);
            }
        }
        return child;
    }

    String key() {
        return key;
    }

    /** No layout looks this deep. */
    boolean isTooLong() {
        return key.length() > ColumnUsage.MAX_NAME_CHARS;
    }

    void recordAsColumn() {
        if (!isRecorded) {
            isRecorded = true;
            tree.usage.found(key, name);
        }
    }
}
