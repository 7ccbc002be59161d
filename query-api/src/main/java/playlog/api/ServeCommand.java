package playlog.api;

import com.google.common.collect.Iterables;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import playlog.api.auth.AuthOptions;
import playlog.api.auth.Authenticator;
import playlog.api.catalog.CatalogHandlers;
import playlog.api.history.UserHandlers;
import playlog.api.http.BareErrorHandler;
import playlog.api.http.IdleTimeoutHandler;
import playlog.api.http.ReadBulkheads;
import playlog.api.routing.Router;
import playlog.cassandra.CassandraOptions;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.schema.SchemaValidator;
import playlog.cli.Converters;
import playlog.cli.UsageException;
import playlog.runtime.Health;
import playlog.runtime.HealthRoutes;
import playlog.runtime.Service;
import reactor.netty.DisposableServer;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

/** Runs the query API. */
@Command(name = "serve", description = "Run the query API.")
public final class ServeCommand implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);
    private static final String CASSANDRA = "Cassandra";
    private static final int MAX_CONNECTIONS = 4096;
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);

    /** HTTP and the driver each get half of the cores. More threads than cores would only add context switches. */
    private static final int THREADS = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    private static final Map<String, Object> DRIVER_TUNING = Map.of(
            "basic.request.timeout",
            "3 seconds",
            "advanced.netty.io-group.size",
            THREADS,
            "advanced.connection.pool.local.size",
            Math.min(THREADS, 4));

    @Option(names = "--host", paramLabel = "ADDRESS", defaultValue = "127.0.0.1", description = "Where to listen.")
    private String host;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Converters.Port.class,
            defaultValue = "8080",
            description = "The port to listen on.")
    private int port;

    @Option(
            names = "--max-requests",
            paramLabel = "COUNT",
            defaultValue = "512",
            description = "Requests under way at once; any more get 503. Each can hold 300 KiB outside the heap.")
    private int maxRequests;

    @Option(
            names = "--client-timeout",
            paramLabel = "DURATION",
            defaultValue = "75s",
            description = "How long a connection may stay idle, or a client take none of its response.")
    private Duration clientTimeout;

    @Mixin
    private AuthOptions auth;

    @Mixin
    private CassandraOptions cassandra;

    @Override
    public void serve() throws InterruptedException {
        checkNumbers();
        Authenticator authenticator = auth.forHost(host);
        Health health = new Health(CASSANDRA);
        HealthRoutes healthRoutes = new HealthRoutes(health);
        LoopResources loops = LoopResources.create("http", THREADS, true);
        try {
            Router router = new Router(
                    Iterables.concat(UserHandlers.ROUTES, CatalogHandlers.ROUTES),
                    healthRoutes,
                    authenticator,
                    new ReadBulkheads(loops.onServer(true), maxRequests),
                    maxRequests);
            DisposableServer server = HealthRoutes.bind(server(loops).handle(router::handle), host, port);
            try (KeyspaceSession database = SchemaValidator.open(
                    () -> cassandra.connect(DRIVER_TUNING, healthRoutes.meters()),
                    session -> bindHandlers(router, session))) {
                health.watch(CASSANDRA, database::isConnected);
                LOG.info(
                        "Serving on {}:{}, {} authentication.",
                        host,
                        server.port(),
                        authenticator.isOpen() ? "without" : "with");
                runUntilStopped(server);
            }
        } finally {
            loops.disposeLater(Duration.ZERO, DRAIN_LIMIT).subscribe();
        }
    }

    private static KeyspaceSession bindHandlers(Router router, KeyspaceSession database) {
        // Preparing can fail, which closes the session, so nothing is bound until both are prepared.
        UserHandlers users = new UserHandlers(database);
        CatalogHandlers catalog = new CatalogHandlers(database);
        router.bind(UserHandlers.ROUTES, users);
        router.bind(CatalogHandlers.ROUTES, catalog);
        return database;
    }

    private HttpServer server(LoopResources loops) {
        return HttpServer.create()
                .runOn(loops)
                .maxConnections(MAX_CONNECTIONS)
                // Reactor Netty drains in-flight requests at shutdown only if it has a channel group.
                .channelGroup(new DefaultChannelGroup(GlobalEventExecutor.INSTANCE))
                .httpRequestDecoder(decoder -> decoder.maxInitialLineLength(BareErrorHandler.MAX_LINE_BYTES)
                        .maxHeaderSize(BareErrorHandler.MAX_HEADER_BYTES))
                .doOnChannelInit((_, channel, _) -> channel.pipeline()
                        .addAfter(NettyPipeline.HttpCodec, "idleTimeout", new IdleTimeoutHandler(clientTimeout))
                        .addAfter(NettyPipeline.HttpCodec, "bareErrors", new BareErrorHandler()));
    }

    private static void runUntilStopped(DisposableServer server) throws InterruptedException {
        try {
            new CountDownLatch(1).await();
        } finally {
            try {
                server.disposeNow(DRAIN_LIMIT);
            } catch (IllegalStateException stillBusy) {
                LOG.warn("Cutting off the responses that did not end within {} s.", DRAIN_LIMIT.toSeconds());
            }
        }
    }

    private void checkNumbers() {

        if (maxRequests < 1 || clientTimeout.isZero()) {
            throw new UsageException("--max-requests and --client-timeout must be above 0.");
        }
    }
}
