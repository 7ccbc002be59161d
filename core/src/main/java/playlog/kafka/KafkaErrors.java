package playlog.kafka;

import java.util.Optional;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import playlog.cli.FailureException;
import playlog.cli.KeyStoreErrors;
import playlog.cli.UnreachableException;

/** Turns a Kafka client's failures into one line with a remedy. */
final class KafkaErrors {
    private KafkaErrors() {}

    static FailureException explain(Throwable failure, String bootstrapServers) {
        String cause = FailureException.rootMessage(failure);
        if (cause.contains("JAAS")) {
            // The parser's own message quotes the text it failed on, which is usually the password.
            return new FailureException(
                    "The Kafka property sasl.jaas.config is missing or malformed. Put its values in double quotes and end it with a semicolon.");
        }
        Optional<String> store = KeyStoreErrors.problem(failure);
        if (store.isPresent()) {
            return new FailureException(
                    "Cannot open a key store for Kafka: " + store.get()
                            + ". Check ssl.truststore.* and ssl.keystore.*.",
                    failure);
        }
        if (failure instanceof SslAuthenticationException) {
            return new FailureException(
                    "The TLS handshake with Kafka failed (" + cause
                            + "). Check the certificate and ssl.truststore.location.",
                    failure);
        }
        if (failure instanceof AuthenticationException) {
            return new FailureException(
                    "Kafka refused the login (" + cause + "). Check the user name and password in sasl.jaas.config.",
                    failure);
        }
        if (failure instanceof UnknownTopicOrPartitionException) {
            return new FailureException("A Playlog topic is missing from Kafka. Run `playlog schema`.", failure);
        }
        if (failure instanceof RetriableException || cause.contains("No resolvable bootstrap")) {
            return new UnreachableException(
                    "Kafka does not answer at %s. Start it, or check KAFKA_BOOTSTRAP_SERVERS and whether it needs TLS or SASL."
                            .formatted(bootstrapServers),
                    failure);
        }
        return new FailureException("Kafka: " + cause, failure);
    }
}
