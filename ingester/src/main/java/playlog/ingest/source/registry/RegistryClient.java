package playlog.ingest.source.registry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.UrlEscapers;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;
import playlog.format.InvalidEventException;

/** A client of Confluent's Schema Registry API, which other registries offer too. It follows no redirect. */
final class RegistryClient implements SchemaRegistry {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final ObjectMapper JSON = new ObjectMapper();

    /** No such subject, version or schema. Any other 404 is a wrong URL or a proxy's. */
    private static final Set<Integer> NOT_FOUND = Set.of(40401, 40402, 40403);

    private final String url;
    private final HttpClient http;
    private final @Nullable String authorization;

    RegistryClient(String url, HttpClient.Builder http, @Nullable String authorization) {
        this.url = url;
        this.http = http.version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TIMEOUT)
                .build();
        this.authorization = authorization;
    }

    @Override
    public RegisteredSchema fetch(SchemaId id) throws InvalidEventException {
        JsonNode answer = get(id.path());
        if (answer == null) {
            throw new InvalidEventException(RegisteredSchema.SUBJECT, id + " is not in the registry");
        }
        List<RegisteredSchema> references = new ArrayList<>();
        addReferences(id, answer, new HashSet<>(), references);
        return schema(id.toString(), answer, references);
    }

    private void addReferences(SchemaId id, JsonNode answer, Set<String> seen, List<RegisteredSchema> references)
            throws InvalidEventException {
        for (JsonNode reference : answer.path("references")) {
            String name = reference.path("name").asText();
            if (seen.add(name)) {
                // Records outlive the soft deletion of a subject.
                JsonNode referred = get("/subjects/%s/versions/%d?deleted=true"
                        .formatted(
                                UrlEscapers.urlPathSegmentEscaper()
                                        .escape(reference.path("subject").asText()),
                                reference.path("version").asInt()));
                if (referred == null) {
                    throw new InvalidEventException(
                            RegisteredSchema.SUBJECT,
                            "%s refers to %s, which is not in the registry".formatted(id, name));
                }
                addReferences(id, referred, seen, references);
                references.add(schema(name, referred, List.of()));
            }
        }
    }

    private static RegisteredSchema schema(String name, JsonNode answer, List<RegisteredSchema> references) {
        return new RegisteredSchema(
                name,
                answer.path("schemaType").asText("AVRO"),
                answer.path("schema").asText(),
                references);
    }

    /** Null if the registry says that there is no such thing. */
    private @Nullable JsonNode get(String path) {
        HttpResponse<byte[]> response = send(path);
        int status = response.statusCode();
        JsonNode body = parse(response.body());
        if (status == 200 && body.path("schema").isTextual()) {
            return body;
        }
        if (status == 404 && NOT_FOUND.contains(body.path("error_code").asInt())) {
            return null;
        }
        throw new FailureException(
                status == 401 || status == 403
                        ? "The schema registry at %s refused the login (%d). Check its user name and password, or its token."
                                .formatted(url, status)
                        : "The schema registry at %s gave no schema for %s (status %d). Check it and SCHEMA_REGISTRY_URL."
                                .formatted(url, path, status));
    }

    private HttpResponse<byte[]> send(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        // A request's own timeout does not cover the body.
        Future<HttpResponse<byte[]>> response =
                http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(response, TIMEOUT));
        } catch (ExecutionException | TimeoutException e) {
            response.cancel(true);
            throw new UnreachableException(
                    "The schema registry does not answer at %s (%s). Start it, or check SCHEMA_REGISTRY_URL and its certificate."
                            .formatted(url, FailureException.rootMessage(e)),
                    e);
        }
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return JSON.missingNode();
        }
    }
}
