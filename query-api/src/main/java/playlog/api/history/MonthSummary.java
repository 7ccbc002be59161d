package playlog.api.history;

import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import playlog.api.history.TopTen.Entry;
import playlog.api.history.TopTen.Name;
import playlog.api.http.JsonBody;
import playlog.api.http.Problem;
import playlog.format.Field;
import playlog.model.MonthBucket;
import playlog.model.Play;
import playlog.model.PlayKey;

/** A month's totals and top lists, counted from its stored plays, so duplicates and deletes cannot skew them. */
final class MonthSummary implements JsonBody.Content {
    /** Seventeen times what non-stop listening can reach. It bounds one summary to about 20 MiB. */
    static final int MAX_DISTINCT = 250_000;

    private static final long SKIP_MILLIS = 30_000;

    private final YearMonth month;
    private final Instant start;
    private final int[] playsByDay;
    private final TopTen performers = new TopTen();
    private final TopTen albums = new TopTen();
    private final TopTen tracks = new TopTen();
    private long listeningMillis;

    MonthSummary(YearMonth month) {
        this.month = month;
        start = MonthBucket.startOf(month);
        playsByDay = new int[month.lengthOfMonth()];
    }

    void count(List<Play> plays) {
        plays.forEach(this::count);
        if (Math.max(tracks.distinct(), albums.distinct()) > MAX_DISTINCT) {
            throw new Problem(
                    HttpResponseStatus.UNPROCESSABLE_ENTITY,
                    "The month has more than 250,000 different tracks or albums. Export its plays instead.");
        }
    }

    int plays() {
        return IntStream.of(playsByDay).sum();
    }

    private void count(Play play) {
        playsByDay[(int) start.until(play.timestamp(), ChronoUnit.DAYS)]++;
        OptionalLong listened = listened(play);
        listeningMillis += listened.orElse(0);
        if (listened.orElse(SKIP_MILLIS) < SKIP_MILLIS) {
            return;
        }
        tracks.count(new Name(play.key().title(), 0, play.performer()));
        if (!play.performer().isEmpty()) {
            performers.count(new Name("", 0, play.performer()));
        }
        if (!play.albumTitle().isEmpty()) {
            albums.count(new Name(play.albumTitle(), play.albumYear(), play.performer()));
        }
    }

    private static OptionalLong listened(Play play) {
        if (play.playedMs() != null) {
            return OptionalLong.of(play.playedMs());
        }
        return play.length() == null ? OptionalLong.empty() : OptionalLong.of(play.length() * 1000L);
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeStringField("month", month.toString());
        json.writeNumberField("plays", plays());
        json.writeNumberField("listening_ms", listeningMillis);
        json.writeArrayFieldStart("days");
        for (int day = 0; day < playsByDay.length; day++) {
            if (playsByDay[day] > 0) {
                json.writeStartObject();
                json.writeStringField("date", month.atDay(day + 1).toString());
                json.writeNumberField("plays", playsByDay[day]);
                json.writeEndObject();
            }
        }
        json.writeEndArray();
        write(json, "top_performers", performers, Field.TITLE);
        write(json, "top_albums", albums, Field.ALBUM_TITLE);
        write(json, "top_tracks", tracks, Field.TITLE);
    }

    private static void write(JsonGenerator json, String key, TopTen topTen, Field title) throws IOException {
        json.writeArrayFieldStart(key);
        for (Entry entry : topTen.entries()) {
            Name name = entry.name();
            json.writeStartObject();
            if (PlayKey.isTrackId(name.title())) {
                json.writeStringField(Field.TRACK_ID.key(), name.title().strip());
            } else if (!name.title().isEmpty()) {
                json.writeStringField(title.key(), name.title());
            }
            if (name.year() != 0) {
                json.writeNumberField(Field.ALBUM_YEAR.key(), name.year());
            }
            if (!name.performer().isEmpty()) {
                json.writeStringField(Field.PERFORMER.key(), name.performer());
            }
            json.writeNumberField("plays", entry.plays());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
