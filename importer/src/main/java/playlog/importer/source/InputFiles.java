package playlog.importer.source;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import playlog.cli.FailureException;
import playlog.cli.TerminalText;

/** Opens the files behind one argument: a file, a zip, a folder, or "-" for standard input. */
public final class InputFiles {
    static final Path STANDARD_INPUT = Path.of("-");
    static final long MAX_ZIP_BYTES = 2L << 30;

    private static final byte[] ZIP_START = {'P', 'K', 3, 4};

    public interface Handler {
        /** Returns whether the source was read to its end, and not passed over. */
        boolean read(InputFile source) throws IOException;
    }

    private final Handler handler;

    public InputFiles(Handler handler) {
        this.handler = handler;
    }

    public static void requireReadable(Path path) {
        if (!path.equals(STANDARD_INPUT) && !Files.isReadable(path)) {
            throw new FailureException(TerminalText.escape(path.toString())
                    + (Files.exists(path)
                            ? " may not be read. Check its permissions."
                            : " does not exist. Check the path."));
        }
    }

    /** Goes through folders and zips in order of name. */
    public void open(Path path) {
        requireReadable(path);
        try {
            if (path.equals(STANDARD_INPUT)) {
                stream("standard input", System.in, null, true);
            } else if (Files.isDirectory(path)) {
                folder(path);
            } else {
                file(path, true);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new FailureException(TerminalText.escape("Cannot read " + path + " (" + e + "). Check the file."), e);
        }
    }

    private void folder(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                file(file, false);
            }
        }
    }

    private void file(Path file, boolean namedDirectly) throws IOException {
        // Unlike a channel's stream, this one works on a pipe too.
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            stream(file.toString(), bytes, Files.isRegularFile(file) ? file : null, namedDirectly);
        }
    }

    private void stream(String name, InputStream stream, @Nullable Path file, boolean namedDirectly)
            throws IOException {
        InputStream bytes = new BufferedInputStream(stream);
        bytes.mark(ZIP_START.length);
        boolean isZip = Arrays.equals(bytes.readNBytes(ZIP_START.length), ZIP_START);
        bytes.reset();
        if (!isZip) {
            handler.read(new InputFile(name, bytes, file == null ? 0 : Files.size(file), namedDirectly));
        } else if (file != null) {
            zip(name, file);
        } else {
            // Only the directory at a zip's end says how large it is, and whether it is whole.
            Path copy = Files.createTempFile("playlog-", ".zip");
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                requireWithinLimit(name, limited(bytes, MAX_ZIP_BYTES + 1).transferTo(out));
                zip(name, copy);
            } finally {
                Files.delete(copy);
            }
        }
    }

    private void zip(String name, Path file) throws IOException {
        // The charset is for names that are not marked as UTF-8, and accepts any.
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            List<? extends ZipEntry> entries = zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .sorted(Comparator.comparing(ZipEntry::getName))
                    .toList();
            requireWithinLimit(
                    name,
                    entries.stream()
                            .mapToLong(entry -> Math.min(entry.getSize(), MAX_ZIP_BYTES + 1))
                            .sum());
            for (ZipEntry entry : entries) {
                // The limit holds even if the zip understates a size.
                try (CheckedInputStream bytes =
                        new CheckedInputStream(limited(zip.getInputStream(entry), entry.getSize()), new CRC32())) {
                    if (handler.read(new InputFile(name + "/" + entry.getName(), bytes, entry.getSize(), false))
                            && bytes.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException("wrong checksum");
                    }
                }
            }
        } catch (ZipException | EOFException e) {
            throw new FailureException(
                    TerminalText.escape(
                            "%s is a zip that is damaged, cut short or encrypted (%s). Download it again, or unpack it."
                                    .formatted(name, e.getMessage())),
                    e);
        }
    }

    private static InputStream limited(InputStream bytes, long limit) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(bytes)
                .setMaxCount(limit)
                .get();
    }

    private static void requireWithinLimit(String name, long bytes) {
        if (bytes > MAX_ZIP_BYTES) {
            throw new FailureException(TerminalText.escape(name)
                    + " expands past the limit of 2 GiB for a zip. If you trust it, unpack it and import the folder.");
        }
    }
}
