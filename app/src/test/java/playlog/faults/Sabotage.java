package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import playlog.e2e.Deployment;
import playlog.e2e.Endpoint;
import playlog.e2e.Program;
import playlog.e2e.Scratch;
import playlog.local.Ports;

/** Starts an ingester in which one class is compiled from altered source, so the product needs no hooks for tests. */
final class Sabotage {
    private Sabotage() {}

    static Endpoint ingester(
            Deployment deployment, String className, String original, String altered, String... options)
            throws IOException {
        String source = Files.readString(Path.of("../ingester/src/main/java/playlog/ingester", className + ".java"));
        assertThat(source).containsOnlyOnce(original);
        Path folder = Scratch.folder("sabotage");
        Path file = Files.writeString(folder.resolve(className + ".java"), source.replace(original, altered));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-encoding",
                                "UTF-8",
                                "-d",
                                folder.resolve("classes").toString(),
                                file.toString()))
                .isZero();

        int port = Ports.free();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                folder.resolve("classes")
                        + File.pathSeparator
                        + Path.of(System.getProperty("playlog.home"), "lib", "*"),
                "playlog.app.Playlog",
                "ingest",
                "--port=" + port));
        command.addAll(List.of(options));
        return new Endpoint(new Program(deployment.environment(), command), port);
    }
}
