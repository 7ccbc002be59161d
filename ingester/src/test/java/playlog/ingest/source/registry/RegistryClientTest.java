package playlog.ingest.source.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import playlog.cli.FailureException;
import playlog.format.InvalidEventException;

/** The answers that a real registry cannot be made to give. */
class RegistryClientTest {
    private HttpServer server;
    private volatile int status;
    private volatile String body;
    private volatile String authorization;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                authorization = exchange.getRequestHeaders().getFirst("Authorization");
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        401 | {} | refused the login (401)
        403 | {} | refused the login (403)
        404 | <html>Not found</html> | status 404
        404 | {"error_code": 404} | status 404
        500 | {"error_code": 50001} | status 500
        302 | {} | status 302
        200 | <html>Sign in</html> | status 200
        """)
    void anyOtherFailureMayPass(int status, String body, String message) {
        this.status = status;
        this.body = body;
        assertThatThrownBy(this::fetch).isInstanceOf(FailureException.class).hasMessageContaining(message);
    }

    @Test
    void onlyNoSuchSchemaRejectsTheRecord() {
        status = 404;
        body = "{\"error_code\": 40403}";
        assertThatThrownBy(this::fetch)
                .isInstanceOf(InvalidEventException.class)
                .hasMessage("schema: 7 is not in the registry");
    }

    @Test
    void sendsEitherKindOfCredentials() throws InvalidEventException {
        status = 200;
        body = "{\"schema\": \"\\\"int\\\"\"}";
        assertThat(fetch("--schema-registry-token=abc").type()).isEqualTo("AVRO");
        assertThat(authorization).isEqualTo("Bearer abc");
        fetch("--schema-registry-username=kim", "--schema-registry-password=secret");
        assertThat(authorization).isEqualTo("Basic a2ltOnNlY3JldA==");
    }

    private RegisteredSchema fetch(String... options) throws InvalidEventException {
        String url = "--schema-registry=http://127.0.0.1:" + server.getAddress().getPort();
        return CommandLine.populateCommand(
                        new RegistryOptions(),
                        Stream.concat(Stream.of(url), Stream.of(options)).toArray(String[]::new))
                .client()
                .fetch(new SchemaId.Serial(7));
    }
}
