package playlog.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The real sample files, when {@code -Dsamples} names their folder. */
public final class Samples {
    private Samples() {}

    /** Skips the calling test when no folder was named. */
    public static Path file(String name) {
        String folder = System.getProperty("samples", "");
        assumeTrue(!folder.isEmpty(), "-Dsamples is not set");
        return Path.of(folder, name).toAbsolutePath();
    }
}
