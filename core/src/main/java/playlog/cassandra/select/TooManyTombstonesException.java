package playlog.cassandra.select;

/** Cassandra refuses a read for the tombstones it meets, and the caller did not allow reading it in slices. */
public final class TooManyTombstonesException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooManyTombstonesException() {
        super("The read meets too many tombstones", null, false, false);
    }
}
