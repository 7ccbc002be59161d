package playlog.app.dev;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import playlog.cli.FailureException;

/** The folder of one {@code dev}, locked so that a second one cannot start servers on the same files. */
final class LockedDataDirectory implements AutoCloseable {
    private final Path path;
    private final FileChannel lock;

    LockedDataDirectory(Path path) {
        this.path = path;
        try {
            lock = FileChannel.open(
                    Files.createDirectories(path).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new FailureException(
                        "Another `playlog dev` uses " + path + ". Stop it, or choose another --data-dir.");
            }
        } catch (IOException e) {
            throw new FailureException("Cannot write to %s (%s). Choose another --data-dir.".formatted(path, e), e);
        }
    }

    Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
