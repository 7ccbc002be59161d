package playlog.ingest.decode;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import playlog.ingest.source.Source;

/** A source's record that waits until its schema is fetched. */
public record UnknownSchema(Source source, ConsumerRecord<byte[], byte[]> record) {}
