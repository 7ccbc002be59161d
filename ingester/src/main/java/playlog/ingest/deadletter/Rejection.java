package playlog.ingest.deadletter;

/** Why a record is bound for the dead-letter topic. */
public sealed interface Rejection permits RejectedRecord, RefusedRow {}
