package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;

/** {@code bin/playlog} on the JDKs that warn of what libraries do with {@code sun.misc.Unsafe}. */
class LauncherIT {
    private static final Pattern FROM_24 = Pattern.compile("JAVA_VERSION=\"(2[4-9]|[3-9]\\d)");

    @Test
    void aNewerJdkAddsNoWarnings() {
        List<Path> newer = Stream.ofNullable(new File("/usr/lib/jvm").listFiles())
                .flatMap(Stream::of)
                .map(File::toPath)
                .filter(home -> Files.exists(home.resolve("release"))
                        && FROM_24.matcher(ChildProcess.read(home.resolve("release")))
                                .find())
                .toList();
        assumeFalse(newer.isEmpty(), "No JDK 24 or later is installed");

        for (Path home : newer) {
            Map<String, String> jdk = Map.of("JAVA_HOME", home.toString());
            try (RunningService api = Deployment.shared().serve(jdk).awaitReady()) {
                assertThat(api.get("/v1/albums?genre=Rock").statusCode()).isEqualTo(200);
                assertThat(api.program().err()).doesNotContain("WARNING");
            }
            assertThat(Deployment.shared().start(jdk, "schema").succeeds().err())
                    .doesNotContain("WARNING");
        }
    }
}
