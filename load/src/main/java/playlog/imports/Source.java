package playlog.imports;

import java.io.InputStream;

/**
 * One file to read.
 *
 * @param size in bytes, or 0 when unknown
 * @param namedDirectly false for what was found in a zip or folder
 */
record Source(String name, InputStream bytes, long size, boolean namedDirectly) {}
