package playlog.app.dev;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import picocli.CommandLine;
import playlog.app.EnvironmentOptions;
import playlog.app.Playlog;
import playlog.app.ShutdownHook;
import playlog.app.local.LocalServer;
import playlog.app.local.Ports;
import playlog.kafka.KafkaOptions;
import playlog.runtime.Service;

/** The commands that {@code dev} runs in its own JVM. They stop together, and the first failure ends them all. */
final class ServiceSupervisor implements AutoCloseable {
    private final Map<String, String> environment;
    private final List<Thread> threads = new ArrayList<>();
    private final BlockingQueue<RuntimeException> failures = new LinkedBlockingQueue<>();

    ServiceSupervisor(Map<String, String> environment) {
        this.environment = environment;
    }

    void run(String command) throws InterruptedException {
        CommandLine parsed = parse(command);
        parsed.setOut(new PrintWriter(Writer.nullWriter()));
        try {
            parsed.<Runnable>getCommand().run();
        } catch (RuntimeException e) {
            // The clients report Ctrl-C as a failure of their own, and some clear the interrupt.
            if (ShutdownHook.isShuttingDown()) {
                throw new InterruptedException();
            }
            throw e;
        }
    }

    void start(String command, int port) {
        start(
                command,
                parse(command, "--host=" + Ports.LOOPBACK, "--port=" + port).<Service>getCommand());
    }

    void start(String name, Service service) {
        Thread thread = new Thread(
                () -> {
                    try {
                        service.serve();
                    } catch (InterruptedException stopped) {
                        Thread.currentThread().interrupt();
                    } catch (RuntimeException e) {
                        failures.add(e);
                    }
                },
                name);
        threads.add(thread);
        thread.start();
    }

    void watch(LocalServer server) {
        var _ = server.process().onExit().thenRun(() -> failures.add(server.failure("stopped")));
    }

    KafkaOptions kafkaOptions() {
        return EnvironmentOptions.read(new KafkaOptions(), environment);
    }

    void awaitReady(int... ports) throws InterruptedException {
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        for (int port : ports) {
            while (!isReady(http, port)) {
                RuntimeException failure = failures.poll(100, MILLISECONDS);
                if (failure != null) {
                    throw failure;
                }
            }
        }
    }

    void awaitFailure() throws InterruptedException {
        throw failures.take();
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private CommandLine parse(String... arguments) {
        return Playlog.commandLine(environment)
                .parseArgs(arguments)
                .subcommand()
                .commandSpec()
                .commandLine();
    }

    private static boolean isReady(HttpClient http, int port) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/readyz"))
                .build();
        try {
            return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200;
        } catch (IOException notListeningYet) {
            return false;
        }
    }
}
