package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import playlog.event.EventReader;
import playlog.event.Events;
import playlog.event.Field;
import playlog.event.Fields;
import playlog.event.InvalidEventException;
import playlog.event.Play;

/** Queries the API, and checks every response against the description that the API itself serves. */
public final class ApiClient {
    public static final String NDJSON = "application/x-ndjson";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static OpenApiInteractionValidator description;

    private final Endpoint endpoint;

    public ApiClient(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    public static String plays(UUID user) {
        return "/v1/users/" + user + "/plays";
    }

    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    public static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The play that a line of an export, or an item of a user's page, stands for. */
    public static Play play(UUID user, String json) {
        try {
            Fields fields = EventReader.read(json.getBytes(UTF_8));
            return Events.play(user == null ? fields : fields.set(Field.USER_ID, user.toString()), Instant.now());
        } catch (InvalidEventException e) {
            throw new AssertionError(e);
        }
    }

    public HttpResponse<String> get(String target, String... headers) {
        HttpResponse<String> response = endpoint.get(target, headers);
        // The validator takes an export of no plays for a missing body.
        boolean emptyExport = response.body().isEmpty()
                && response.headers().allValues("Content-Type").contains(NDJSON);
        var described =
                SimpleResponse.Builder.status(response.statusCode()).withBody(emptyExport ? "none" : response.body());
        response.headers().map().forEach(described::withHeader);
        assertThat(description()
                        .validateResponse(response.uri().getPath(), Request.Method.GET, described.build())
                        .getMessages())
                .isEmpty();
        return response;
    }

    public JsonNode get(int status, String target, String... headers) {
        HttpResponse<String> response = get(target, headers);
        assertThat(response.statusCode()).as(response::body).isEqualTo(status);
        return json(response.body());
    }

    /** The items of every page, each of which must be full unless it is the last. The target ends in ? or a parameter. */
    public List<JsonNode> all(String target, String key, int limit) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        while (true) {
            JsonNode page = get(200, target + "&limit=" + limit + cursor);
            page.get(key).forEach(items::add);
            if (!page.has("next_cursor")) {
                assertThat(page.get(key).size()).isBetween(cursor.isEmpty() ? 0 : 1, limit);
                return items;
            }
            assertThat(page.get(key).size()).isEqualTo(limit);
            cursor = "&cursor=" + page.get("next_cursor").asText();
        }
    }

    public List<Play> history(UUID user, String query, int limit) {
        return all(plays(user) + "?" + query, "plays", limit).stream()
                .map(item -> play(user, item.toString()))
                .toList();
    }

    /** Opens a connection and sends the text, for requests that an HTTP client would not make. */
    public Socket send(String request) throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(8192);
        socket.setSoTimeout(30_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), endpoint.port()));
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    /** Sends the lines as a request's head, and returns all that comes back until the server closes. */
    public String exchange(String... lines) throws IOException {
        try (Socket socket = send(String.join("\r\n", lines) + "\r\n\r\n")) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** The status of the answer to a request with this Host header. */
    public String statusForHost(String path, String host, String... headers) throws IOException {
        return exchange(Stream.concat(
                                Stream.of("GET " + path + " HTTP/1.1", "Host: " + host, "Connection: close"),
                                Stream.of(headers))
                        .toArray(String[]::new))
                .substring(9, 12);
    }

    private OpenApiInteractionValidator description() {
        synchronized (ApiClient.class) {
            if (description == null) {
                description = OpenApiInteractionValidator.createForInlineApiSpecification(
                                endpoint.get("/openapi.yaml").body())
                        .build();
            }
            return description;
        }
    }
}
