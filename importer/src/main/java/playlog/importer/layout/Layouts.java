package playlog.importer.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import playlog.importer.parse.Row;
import playlog.importer.source.UnknownFileException;

/** The registry of layouts, and of the files that are known but refused. An instance serves one file. */
public final class Layouts {
    public enum Syntax {
        CSV,
        JSON,
        /**
         * JSON inside a zip or folder. Generic layouts are off, since downloads also hold lists of likes and of ids
         * with names.
         */
        JSON_IN_DOWNLOAD
    }

    /** A layout that a header would match, but for one missing column. */
    public record NearMiss(String column, String layout) {}

    private record Refusal(Predicate<Row> applies, String problem) {}

    private final ScrobblerLog scrobblerLog = new ScrobblerLog();
    private final LastFmHeaderless headerless = new LastFmHeaderless();
    private final List<Layout> layouts = new ArrayList<>();
    private final List<Refusal> refusals;

    /** The first layout that recognises a row wins, so the generic ones come late. */
    public Layouts(Syntax syntax, String path) {
        LastFmArchive archive = new LastFmArchive(path);
        layouts.addAll(List.of(new SpotifyExtended(), new SpotifyAccount(), new AppleMusic(), new PanoScrobbler()));
        if (syntax == Syntax.CSV) {
            GenericPlays plays = new GenericPlays("CSV of plays");
            // Plays come before the catalog, whose columns a CSV of plays may have too.
            layouts.addAll(List.of(
                    scrobblerLog, new Deezer(plays), plays, new PerformersCsv(), new TracksCsv(), new AlbumsCsv()));
        } else {
            layouts.addAll(List.of(new ListenBrainz(), new LastFmPages(), archive, new LastFmStats(), new Maloja()));
        }
        if (syntax == Syntax.JSON) {
            layouts.addAll(List.of(new PlaylogEvents(), new GenericPlays("JSON of plays")));
        }
        refusals = List.of(
                new Refusal(
                        archive::listsOtherThanScrobbles,
                        "lists Last.fm's loved, banned or skipped tracks, which are not plays;"
                                + " if they are scrobbles, put that word in its name"),
                new Refusal(
                        AppleMusic::lacksArtists,
                        "is Apple Music's Play Activity without the column Artist Name, so its plays have no performers"),
                new Refusal(
                        row -> row.has("entrydate", "streamdurationms"),
                        "is Tidal's streaming history, which does not say whether entry_date is a play's start or end"),
                new Refusal(
                        row -> row.has("title", "time") && row.text("header").startsWith("YouTube"),
                        "is YouTube Takeout's history, which names videos and channels, not tracks and performers"));
    }

    /** Whether the row has a key that any layout reads a play's time from. */
    public static boolean hasTime(Row row) {
        return GenericPlays.hasTime(row) || row.has("endtime") || row.has("timems");
    }

    /** The layout of a file with this row or header, if it has one. */
    public @Nullable Layout of(Row row) {
        if (refusals.stream().anyMatch(refusal -> refusal.applies().test(row))) {
            return null;
        }
        return layouts.stream()
                .filter(layout -> layout.recognises(row))
                .findFirst()
                .orElse(null);
    }

    public void requireNotRefused(Row row) throws UnknownFileException {
        for (Refusal refusal : refusals) {
            if (refusal.applies().test(row)) {
                throw UnknownFileException.refused(refusal.problem());
            }
        }
    }

    /** A header without a time is more likely a catalog's than a history's, so then the last layout wins. */
    public @Nullable NearMiss nearMiss(Row header) {
        NearMiss found = null;
        for (Layout layout : layouts) {
            List<String> missing = layout.missingColumns(header);
            if (missing.size() == 1 && (found == null || !hasTime(header))) {
                found = new NearMiss(missing.getFirst(), layout.name());
            }
        }
        return found;
    }

    /** This layout and the next need no header. */
    public ScrobblerLog scrobblerLog() {
        return scrobblerLog;
    }

    public LastFmHeaderless headerless() {
        return headerless;
    }
}
