package playlog.kafka;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HexFormat;
import org.apache.kafka.common.utils.Utils;
import playlog.cli.FailureException;

/**
 * Detects a TLS listener before a plaintext client connects to it. The client would take the broker's TLS alert for the
 * length of a 336 MiB response, allocate that much and end the JVM.
 */
final class TlsProbe {
    /** An ApiVersions request, which a broker answers before any login: length, key, version, id and no client name. */
    private static final byte[] REQUEST = HexFormat.of().parseHex("0000000a" + "0012" + "0000" + "00000000" + "ffff");

    private static final int TLS_ALERT = 21;
    private static final int NO_ANSWER = -1;
    private static final int TIMEOUT_MS = 3_000;

    private volatile boolean passed;

    /** Asks the brokers in turn until one answers. An outage is left for the client to report. */
    void require(String bootstrapServers) {
        for (String broker : bootstrapServers.strip().split("\\s*,\\s*", -1)) {
            if (passed) {
                return;
            }
            int answer = firstByteFrom(broker);
            if (answer == TLS_ALERT) {
                throw new FailureException("Kafka at " + broker
                        + " needs TLS. Set security.protocol to SSL or SASL_SSL with --kafka-config.");
            }
            passed = answer != NO_ANSWER;
        }
    }

    private static int firstByteFrom(String broker) {
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(Utils.getHost(broker), requireNonNullElse(Utils.getPort(broker), 0)),
                    TIMEOUT_MS);
            socket.setSoTimeout(TIMEOUT_MS);
            socket.getOutputStream().write(REQUEST);
            return socket.getInputStream().read();
        } catch (IOException | IllegalArgumentException _) {
            return NO_ANSWER;
        }
    }
}
