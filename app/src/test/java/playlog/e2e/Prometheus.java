package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import playlog.local.Ports;

/** A real Prometheus on the shipped configuration and rules, with fixed targets and minutes cut to seconds. */
public final class Prometheus implements AutoCloseable {
    /** The monitoring files, as the distribution holds them. */
    public static final Path FILES = Path.of(System.getProperty("playlog.home"), "monitoring");

    public static final String WINDOW = "5s";

    private static final Pattern DISCOVERY = Pattern.compile("dns_sd_configs:\\s+- \\{names: \\[(\\w+)].*");

    private final Endpoint server;

    /** The ports go by the services' names in Compose. A service without one has no targets. */
    public Prometheus(Map<String, Integer> ports) throws IOException {
        String program = Installed.program("prometheus").toString();
        Path folder = Scratch.folder("prometheus");
        String config = DISCOVERY
                .matcher(shipped("prometheus.yml"))
                .replaceAll(job -> ports.containsKey(job.group(1))
                        ? "static_configs: [{targets: ['127.0.0.1:%d']}]".formatted(ports.get(job.group(1)))
                        : "");
        Files.writeString(folder.resolve("prometheus.yml"), config.replaceAll("interval: \\w+", "interval: 1s"));
        Files.writeString(
                folder.resolve("rules.yml"),
                shipped("rules.yml")
                        .replaceAll("\\[\\d+[mh]]", "[" + WINDOW + "]")
                        .replaceAll("for: \\w+", "for: 2s"));
        int port = Ports.free();
        server = new Endpoint(
                new Program(
                        Map.of(),
                        List.of(
                                program,
                                "--config.file=" + folder.resolve("prometheus.yml"),
                                "--storage.tsdb.path=" + folder.resolve("data"),
                                "--web.listen-address=127.0.0.1:" + port)),
                port);
        server.await200("/-/ready");
    }

    /** The query's present values, without the NaN that a ratio of nothing gives. */
    public List<Double> values(String query) {
        return api("query?query=" + URLEncoder.encode(query, UTF_8)).findValues("value").stream()
                .map(sample -> Double.valueOf(sample.get(1).asText().replace("Inf", "Infinity")))
                .filter(Double::isFinite)
                .toList();
    }

    /** The names of the alerts that are firing. */
    public List<String> firing() {
        return api("alerts")
                .get("alerts")
                .valueStream()
                .filter(alert -> alert.get("state").asText().equals("firing"))
                .map(alert -> alert.at("/labels/alertname").asText())
                .toList();
    }

    /** The data in the answer to a path under {@code /api/v1/}. */
    public JsonNode api(String path) {
        var response = server.get("/api/v1/" + path);
        assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(200);
        try {
            return new ObjectMapper().readTree(response.body()).get("data");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    private static String shipped(String name) {
        return Program.read(FILES.resolve("prometheus").resolve(name));
    }
}
