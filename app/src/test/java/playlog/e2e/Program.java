package playlog.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** A real process, with its output kept in files. */
public final class Program implements AutoCloseable {
    public static final Path PLAYLOG = Path.of(System.getProperty("playlog.home"), "bin", "playlog");

    private final Process process;
    private final Path out;
    private final Path err;

    public Program(Map<String, String> environment, List<String> command) {
        Path folder = Scratch.folder(Path.of(command.get(0)).getFileName().toString());
        out = folder.resolve("out");
        err = folder.resolve("err");
        var builder = new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        // The developer's own settings must not point a test at their servers.
        builder.environment().keySet().removeIf(name -> name.matches("(KAFKA|CASSANDRA|PLAYLOG)_.*"));
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The packaged {@code bin/playlog}. */
    public static Program playlog(Map<String, String> environment, String... arguments) {
        return new Program(
                environment,
                Stream.concat(Stream.of(PLAYLOG.toString()), Stream.of(arguments))
                        .toList());
    }

    /** Waits for the process to end and returns its status. */
    public int exit() {
        return exit(Duration.ofMinutes(5));
    }

    public int exit(Duration limit) {
        try {
            return process.onExit().get(limit.toMillis(), MILLISECONDS).exitValue();
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            close();
            throw new AssertionError("Still running after " + limit + ":\n" + err(), e);
        }
    }

    /** Waits for the process to end, and requires status 0. */
    public Program succeeds() {
        assertThat(exit()).as(() -> out() + err()).isZero();
        return this;
    }

    /** Sends a signal by name, such as TERM or STOP. */
    public void signal(String name) {
        signal(process, name);
    }

    public static void signal(Process process, String name) {
        new Program(Map.of(), List.of("sh", "-c", "kill -" + name + " " + process.pid())).succeeds();
    }

    public void requireAlive() {
        assertThat(process.isAlive()).as(this::err).isTrue();
    }

    public Process process() {
        return process;
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
