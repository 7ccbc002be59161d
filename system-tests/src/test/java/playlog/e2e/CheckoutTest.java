package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import playlog.fixture.ExternalTools;

/** The files that the image is built from, as Git for Windows checks them out. */
class CheckoutTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath();

    @TempDir
    Path repository;

    @Test
    void scriptsKeepTheirLineEnds() throws Exception {
        List<String> scripts = List.of("playlog", "app/src/dist/bin/playlog", ".mvn/jvm.config", "Dockerfile");
        git("init", "--quiet");
        git("--work-tree=" + ROOT, "add", ".gitattributes");
        for (String script : scripts) {
            git("--work-tree=" + ROOT, "add", script);
        }

        git("-c", "core.autocrlf=true", "checkout-index", "--all");

        for (String script : scripts) {
            assertThat(repository.resolve(script)).hasSameBinaryContentAs(ROOT.resolve(script));
        }
    }

    private void git(String... arguments) throws IOException, InterruptedException {
        var git = new ProcessBuilder(ExternalTools.program("git").toString()).directory(repository.toFile());
        git.command().addAll(List.of(arguments));
        git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        assertThat(git.inheritIO().start().waitFor()).isZero();
    }
}
