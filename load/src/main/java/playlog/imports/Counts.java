package playlog.imports;

/**
 * Every row read is published, a duplicate or skipped.
 *
 * @param broken the skipped rows that break a rule, unlike podcasts or plays outside the window
 * @param lostValues optional values left out of rows that were kept
 */
record Counts(long read, long published, long duplicates, long skipped, long broken, long lostValues) {
    static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0);

    Counts plus(Counts other) {
        return new Counts(
                read + other.read,
                published + other.published,
                duplicates + other.duplicates,
                skipped + other.skipped,
                broken + other.broken,
                lostValues + other.lostValues);
    }
}
