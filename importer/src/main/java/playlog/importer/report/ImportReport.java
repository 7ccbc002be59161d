package playlog.importer.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import playlog.cli.FailureException;
import playlog.cli.TerminalText;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.CatalogEvent;
import playlog.model.Event;

/** The results of a whole import. */
public final class ImportReport {

    private final List<FileReport> files = new ArrayList<>();
    private final Map<String, String> passedOver = new LinkedHashMap<>();
    private final Map<AlbumKey, List<String>> sharedAlbums = new LinkedHashMap<>();
    private long sent;
    private boolean duplicatesAreExact = true;

    public void add(FileReport file) {
        files.add(file);
    }

    public void passedOver(String name, String reason) {
        passedOver.put(name, reason);
    }

    public void published(Event event) {
        sent++;
        if (event instanceof Album album && album.performers().size() > 1) {
            sharedAlbums.put(album.key(), album.performers());
        } else if (event instanceof CatalogEvent entry && entry.key() instanceof AlbumKey key) {
            sharedAlbums.remove(key);
        }
    }

    public void duplicatesAreUndercounted() {
        duplicatesAreExact = false;
    }

    /** The files that were read to their end. */
    public List<FileReport> files() {
        return files;
    }

    public RowCounts counts() {
        return files.stream().map(FileReport::counts).reduce(RowCounts.NONE, RowCounts::plus);
    }

    /** The events published so far, those of an unfinished file included. */
    public long sent() {
        return sent;
    }

    /** The reason for each file that was passed over. */
    Map<String, String> passedOver() {
        return passedOver;
    }

    /** The albums that were last published with several performers. */
    Map<AlbumKey, List<String>> sharedAlbums() {
        return sharedAlbums;
    }

    boolean duplicatesAreExact() {
        return duplicatesAreExact;
    }

    /** Fails if all rows of a file are invalid: it was probably misread, and must not look like a success. */
    public void requireUsableRows() {
        for (FileReport file : files) {
            if (file.counts().read() > 0
                    && file.counts().invalid() == file.counts().read()) {
                throw new FailureException(TerminalText.escape("No row of %s can be used (%s). Correct the file."
                        .formatted(file.name(), file.skips().keySet().iterator().next())));
            }
        }
    }
}
