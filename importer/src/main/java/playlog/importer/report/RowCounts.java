package playlog.importer.report;

/**
 * Every row read is published, a duplicate or skipped.
 *
 * @param invalid the skipped rows that break a rule, unlike podcasts or plays outside the window
 * @param droppedValues optional values dropped from rows that were kept
 */
public record RowCounts(long read, long published, long duplicates, long skipped, long invalid, long droppedValues) {
    static final RowCounts NONE = new RowCounts(0, 0, 0, 0, 0, 0);

    RowCounts plus(RowCounts other) {
        return new RowCounts(
                read + other.read,
                published + other.published,
                duplicates + other.duplicates,
                skipped + other.skipped,
                invalid + other.invalid,
                droppedValues + other.droppedValues);
    }
}
