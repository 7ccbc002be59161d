package playlog.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import playlog.cli.FailureException;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerResponse;

/** The routes every service answers: {@code /livez}, {@code /readyz} and {@code /metrics}. None holds user data. */
public final class HealthRoutes {
    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final Health health;
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    public HealthRoutes(Health health) {
        this.health = health;
        // The Kafka client's series per partition outlive a revocation, and its lag freezes while paused.
        meters.config()
                .meterFilter(
                        MeterFilter.deny(id -> id.getName().startsWith("kafka.") && id.getTag("partition") != null));
        List.of(
                        new JvmMemoryMetrics(),
                        new JvmGcMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(meters));
    }

    public MeterRegistry meters() {
        return meters;
    }

    /** The response to a request for one of the three paths, or null for any other path. */
    public @Nullable Publisher<Void> answer(String path, HttpServerResponse response) {
        return switch (path) {
            case "/livez" -> send(response, PLAIN_TEXT, Mono.just("alive\n"));
            case "/readyz" -> readiness(response);
            case "/metrics" ->
                send(
                        response,
                        PROMETHEUS_TEXT,
                        Mono.fromSupplier(meters::scrape).subscribeOn(Schedulers.boundedElastic()));
            default -> null;
        };
    }

    /** Starts a server that answers these routes and no others. */
    public DisposableServer listen(String host, int port) {
        return bind(
                HttpServer.create().idleTimeout(Duration.ofMinutes(2)).handle((request, response) -> {
                    Publisher<Void> answer = answer(request.fullPath(), response);
                    return answer == null ? response.sendNotFound() : answer;
                }),
                host,
                port);
    }

    public static DisposableServer bind(HttpServer server, String host, int port) {
        try {
            return server.host(host).port(port).bindNow();
        } catch (ChannelBindException e) {
            throw new FailureException(
                    "Cannot listen on %s:%d: the port is taken or the address is not this machine's. Stop what uses it, or choose another port."
                            .formatted(host, port),
                    e);
        }
    }

    private Publisher<Void> readiness(HttpServerResponse response) {
        List<String> missing = health.missing();
        return missing.isEmpty()
                ? send(response, PLAIN_TEXT, Mono.just("ready\n"))
                : send(
                        response.status(HttpResponseStatus.SERVICE_UNAVAILABLE)
                                .header(HttpHeaderNames.RETRY_AFTER, "1"),
                        PLAIN_TEXT,
                        Mono.just("waiting for " + String.join(" and ", missing) + "\n"));
    }

    private static Publisher<Void> send(HttpServerResponse response, String type, Mono<String> body) {
        return response.header(HttpHeaderNames.CONTENT_TYPE, type).sendString(body, UTF_8);
    }
}
