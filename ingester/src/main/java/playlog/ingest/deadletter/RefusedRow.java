package playlog.ingest.deadletter;

/** A valid record whose row Cassandra will not take. Its bytes are read from Kafka again. */
public record RefusedRow(String cause) implements Rejection {}
