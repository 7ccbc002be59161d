package playlog.api.history;

import static java.util.concurrent.CompletableFuture.completedStage;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import playlog.api.history.Grouping.Name;
import playlog.api.http.JsonBody;
import playlog.api.http.ReadBulkheads;
import playlog.api.paging.PagedList;
import playlog.cassandra.select.PageKey;
import playlog.format.json.JsonEventWriter;
import playlog.model.Play;

/** The latest play of each track, album or performer, newest first, and the play that is still running. */
final class RecentPlays implements JsonBody.Content {
    static final int DEFAULT_LIMIT = 10;
    static final int MAX_LIMIT = 50;
    static final int LOOK_BACK_PLAYS = 1000;

    /** The most that are in memory, kept or just read. */
    static final int ROWS = ReadBulkheads.SMALL_ROWS;

    private final Grouping grouping;
    private final int limit;
    private final Instant now;
    private final Map<Name, Play> latest = new LinkedHashMap<>();
    private @Nullable Play playing;
    private int playsRead;

    RecentPlays(Grouping grouping, int limit, Instant now) {
        this.grouping = grouping;
        this.limit = limit;
        this.now = now;
    }

    /** Fills this list from a history that is read newest first. */
    CompletionStage<RecentPlays> read(PagedList.Source<Play> history, BooleanSupplier maySlice) {
        // Few tracks repeat, but an album or a performer is usually played several times in a row.
        return read(history, null, grouping == Grouping.TRACKS ? 2 * limit : ROWS, maySlice);
    }

    private CompletionStage<RecentPlays> read(
            PagedList.Source<Play> history, @Nullable PageKey after, int count, BooleanSupplier maySlice) {
        return history.read(after, count, maySlice).thenCompose(plays -> {
            plays.forEach(this::add);
            if (plays.size() < count || latest.size() == limit || playsRead == LOOK_BACK_PLAYS) {
                return completedStage(this);
            }
            return read(
                    history,
                    PageKey.of(plays.getLast()),
                    Math.min(ROWS - latest.size(), LOOK_BACK_PLAYS - playsRead),
                    maySlice);
        });
    }

    private void add(Play play) {
        if (playsRead == 0 && isRunning(play)) {
            playing = play;
        }
        playsRead++;
        Name name = latest.size() < limit ? grouping.nameOf(play) : null;
        if (name != null) {
            latest.putIfAbsent(name, play);
        }
    }

    private boolean isRunning(Play play) {
        return play.playedMs() == null
                && play.length() != null
                && now.isBefore(play.timestamp().plusSeconds(play.length()));
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("recent");
        for (Play play : latest.values()) {
            write(json, play);
        }
        json.writeEndArray();
        if (playing != null) {
            json.writeFieldName("now_playing");
            write(json, playing);
        }
    }

    private static void write(JsonGenerator json, Play play) throws IOException {
        json.writeStartObject();
        new JsonEventWriter(json).item(play);
        json.writeEndObject();
    }
}
