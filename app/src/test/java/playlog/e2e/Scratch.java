package playlog.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Folders for one test run. They stay until the next run, so that a failure's logs can be read. */
public final class Scratch {
    private static final Path ROOT =
            emptied(Path.of(System.getProperty("scratch", "target/scratch")).toAbsolutePath());

    private Scratch() {}

    public static Path folder(String name) {
        try {
            return Files.createTempDirectory(ROOT, name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path emptied(Path folder) {
        try {
            org.apache.commons.io.FileUtils.deleteDirectory(folder.toFile());
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
