package playlog.app.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Jdk17LocatorTest {
    @TempDir
    Path folder;

    @Test
    void passesOverNewerJdks() throws IOException {
        assertThat(Jdk17Locator.among(Stream.of(jdk("25.0.1"), folder.resolve("absent"), jdk("17.0.9"))))
                .isEqualTo(folder.resolve("17.0.9/bin/java"));
    }

    @Test
    void namesTheRemedyWhenThereIsNone() {
        assertThatThrownBy(() -> Jdk17Locator.among(Stream.of(jdk("21"))))
                .hasMessageContaining("needs JDK 17")
                .hasMessageContaining("JAVA_HOME");
    }

    private Path jdk(String version) throws IOException {
        Path home = folder.resolve(version);
        assertThat(Files.createFile(Files.createDirectories(home.resolve("bin")).resolve("java"))
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        Files.writeString(home.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
        return home;
    }
}
