package playlog.importer.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import playlog.cli.FailureException;
import playlog.cli.TerminalText;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.Event;

/** The results of a whole import. */
public final class ImportReport {

    private final List<FileReport> files = new ArrayList<>();
    private final Map<String, String> passedOver = new LinkedHashMap<>();
    private final Map<AlbumKey, String> lastPerformers = new HashMap<>();
    private final Map<AlbumKey, Set<String>> sharedAlbums = new LinkedHashMap<>();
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
        if (event instanceof Album album) {
            AlbumKey key = album.key();
            String earlier = lastPerformers.put(key, album.performer());
            if (earlier != null && !earlier.equals(album.performer())) {
                Set<String> performers = sharedAlbums.computeIfAbsent(key, _ -> new LinkedHashSet<>(List.of(earlier)));
                performers.remove(album.performer());
                performers.add(album.performer());
            }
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

    /** The albums that appear under several performers. The last performer is the one that is stored. */
    Map<AlbumKey, Set<String>> sharedAlbums() {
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
