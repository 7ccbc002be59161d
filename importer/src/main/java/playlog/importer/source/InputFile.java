package playlog.importer.source;

import java.io.InputStream;

/**
 * One file to read.
 *
 * @param size in bytes, or 0 when unknown
 * @param namedDirectly false for what was found in a zip or folder
 */
public record InputFile(String name, InputStream bytes, long size, boolean namedDirectly) {}
