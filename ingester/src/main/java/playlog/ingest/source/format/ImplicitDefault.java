package playlog.ingest.source.format;

/** The value of a Protobuf field that a record omits, where omitting it is how that value is sent. */
public record ImplicitDefault(Object value) {}
