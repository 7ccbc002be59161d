package playlog.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that some tests need and Maven cannot provide. */
public final class Installed {
    private Installed() {}

    /** Finds a program on the PATH. Without it the calling test is skipped, or fails when CI is "true". */
    public static Path program(String... names) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        String missing = names[0] + " is not on the PATH";
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), missing);
        return found.orElseThrow(() -> new AssertionError(missing));
    }
}
