package playlog.e2e;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A running {@code ingest} or {@code serve}, and its HTTP port. */
public record Endpoint(Program program, int port) implements AutoCloseable {
    public static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** The headers alternate between names and values. */
    public HttpResponse<String> get(String pathAndQuery, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(url() + pathAndQuery)).timeout(Duration.ofSeconds(60));
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public Endpoint awaitReady() {
        return await200("/readyz");
    }

    public Endpoint await200(String path) {
        await().atMost(Duration.ofSeconds(90))
                .ignoreException(UncheckedIOException.class)
                .failFast(program::requireAlive)
                .until(() -> get(path).statusCode() == 200);
        return this;
    }

    /** The values of every series with this name whose labels contain each of the given texts. */
    public DoubleStream series(String name, String... labels) {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + " ") || line.startsWith(name + "{"))
                .filter(line -> Stream.of(labels).allMatch(line::contains))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)));
    }

    public double metric(String name, String... labels) {
        return series(name, labels).sum();
    }

    /** Stops it with SIGTERM, and requires status 0. */
    public void stop() {
        program.signal("TERM");
        program.succeeds();
    }

    @Override
    public void close() {
        program.close();
    }
}
