package playlog.load.drive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import playlog.cli.FailureException;
import playlog.cli.UnreachableException;
import playlog.model.Play;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.util.retry.Retry;

/** An HTTP client for the query API. */
public final class ApiClient implements AutoCloseable {
    private static final int CONNECTIONS = 64;
    private static final int MAX_WAITING_REQUESTS = 10_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final ObjectReader PAGES =
            new ObjectMapper().readerFor(Page.class).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** Covers a restart of the API or a brief overload. */
    public static final Retry RETRY_WHILE_UNREACHABLE = Retry.backoff(6, Duration.ofMillis(200))
            .filter(UnreachableException.class::isInstance)
            .onRetryExhaustedThrow((_, last) -> last.failure());

    private final String url;
    private final ConnectionProvider connections = ConnectionProvider.builder("load")
            .maxConnections(CONNECTIONS)
            .pendingAcquireMaxCount(MAX_WAITING_REQUESTS)
            .maxIdleTime(TIMEOUT)
            .build();
    private final HttpClient http;

    ApiClient(String url, @Nullable String token) {
        this.url = url;
        HttpClient anonymous = HttpClient.create(connections).resolver(DefaultAddressResolverGroup.INSTANCE);
        http = token == null
                ? anonymous
                : anonymous.headers(headers -> headers.set(HttpHeaderNames.AUTHORIZATION, "Bearer " + token));
    }

    /** Plays stay raw field maps, so that parsing cannot normalise a difference away. */
    public record Page(
            @JsonProperty(value = "plays", required = true) List<Map<String, Object>> plays,
            @JsonProperty("next_cursor") @Nullable String nextCursor) {}

    public String playsUrl(UUID userId) {
        return url + "/v1/users/" + userId + "/plays";
    }

    Mono<byte[]> profile(UUID userId) {
        return get(url + "/v1/users/" + userId);
    }

    Mono<byte[]> firstPage(UUID userId) {
        return get(playsUrl(userId));
    }

    /** Whether the API returns a play of this user at this timestamp. */
    public Mono<Boolean> hasPlay(Play play) {
        Instant began = play.timestamp();
        return page(play.userId(), "limit=1&from=" + began + "&to=" + began.plusMillis(1))
                .map(page -> !page.plays().isEmpty());
    }

    /** Every page of the user's plays, newest first. */
    public Flux<Page> history(UUID userId) {
        return page(userId, "limit=1000").retryWhen(RETRY_WHILE_UNREACHABLE).expand(page -> {
            String cursor = page.nextCursor();
            return cursor == null
                    ? Mono.empty()
                    : page(userId, "limit=1000&cursor=" + URLEncoder.encode(cursor, UTF_8))
                            .retryWhen(RETRY_WHILE_UNREACHABLE);
        });
    }

    /** Unlike {@link Mono#block}, reports an interrupt as {@link InterruptedException}. */
    public static <T> T await(Mono<T> answer) throws InterruptedException {
        CompletableFuture<T> future = answer.toFuture();
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw Exceptions.propagate(requireNonNullElse(e.getCause(), e));
        } finally {
            future.cancel(false);
        }
    }

    @Override
    public void close() {
        connections.dispose();
    }

    private Mono<Page> page(UUID userId, String query) {
        return get(playsUrl(userId) + "?" + query).map(body -> {
            try {
                return PAGES.<Page>readValue(body);
            } catch (IOException _) {
                throw notPlaylog("something other than plays");
            }
        });
    }

    private Mono<byte[]> get(String uri) {
        return http.get()
                .uri(uri)
                .responseSingle((response, body) -> body.asByteArray()
                        .defaultIfEmpty(new byte[0])
                        .map(bytes -> checked(response.status().code(), bytes)))
                .timeout(TIMEOUT, Mono.error(() -> new IOException("no answer in " + TIMEOUT.toSeconds() + " s")))
                .onErrorMap(
                        failure -> !(failure instanceof FailureException),
                        failure -> new UnreachableException(
                                "The API does not answer at %s (%s). Start it, or check --api-url."
                                        .formatted(url, FailureException.rootMessage(failure)),
                                failure));
    }

    private byte[] checked(int status, byte[] body) {
        if (status == 401 || status == 403) {
            throw new FailureException(
                    "The API at %s refused access (%d). Set PLAYLOG_API_TOKEN to its token.".formatted(url, status));
        }
        if (status >= 500) {
            throw new UnreachableException(
                    "The API at %s cannot serve plays (%d). See its /readyz for the cause.".formatted(url, status),
                    new IOException("HTTP " + status));
        }
        if (status != 200) {
            throw notPlaylog("status " + status);
        }
        return body;
    }

    private FailureException notPlaylog(String answer) {
        return new FailureException(
                "%s answered with %s. Check that --api-url names Playlog's API.".formatted(url, answer));
    }
}
