package playlog.cassandra;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import java.util.List;
import javax.net.ssl.SSLException;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;

/** Turns a failure to connect into one line with a remedy. */
record CassandraErrors(String contactPoints) {
    FailureException explain(AllNodesFailedException failure) {
        List<Throwable> causes = failure.getAllErrors().values().stream()
                .flatMap(List::stream)
                .flatMap(FailureException::causes)
                .toList();
        for (Throwable cause : causes) {
            // Netty follows this reason with a dump of the bytes.
            String message = FailureException.rootMessage(cause).replaceFirst("(?<=not an SSL/TLS record).*", "");
            // A node that cannot reach the replicas of its roles reports that outage as a failed login.
            if (cause instanceof AuthenticationException && !message.contains("Cannot achieve consistency")) {
                return new FailureException(
                        "Cassandra refused the login (" + message
                                + "). Check CASSANDRA_USERNAME and CASSANDRA_PASSWORD.",
                        failure);
            }
            if (cause instanceof SSLException) {
                return new FailureException(
                        "The TLS handshake with Cassandra failed (" + message
                                + "). Check that it uses TLS, its certificate and the truststore.",
                        failure);
            }
        }
        return unreachable(failure);
    }

    UnreachableException unreachable(Exception cause) {
        return new UnreachableException(
                "Cassandra does not answer at %s. Start it, or check CASSANDRA_CONTACT_POINTS and whether it needs TLS."
                        .formatted(contactPoints),
                cause);
    }
}
