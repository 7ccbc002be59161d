package playlog.api.history;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import playlog.api.history.Grouping.Name;
import playlog.api.history.TopList.Entry;
import playlog.api.http.JsonBody;
import playlog.api.http.Problem;
import playlog.model.Play;

/** Totals and top lists, counted from the stored plays, so duplicates and deletes cannot skew them. Plays may come in any order. */
final class Summary implements JsonBody.Content {
    /** It bounds one summary to about 20 MiB. */
    static final int MAX_DISTINCT = 250_000;

    private static final long SKIP_MILLIS = 30_000;

    private final SummaryQuery query;
    private final Multiset<LocalDate> days = HashMultiset.create();
    private final int[] hours = new int[24];
    private final Map<Grouping, TopList> topLists = new EnumMap<>(Grouping.class);
    private int skips;
    private long listeningMillis;

    Summary(SummaryQuery query) {
        this.query = query;
        for (Grouping grouping : Grouping.values()) {
            topLists.put(grouping, new TopList(query.top()));
        }
    }

    void count(List<Play> plays) {
        for (Play play : plays) {
            if (query.filter().test(play)) {
                count(play);
            }
        }
        if (topLists.values().stream().anyMatch(list -> list.distinct() > MAX_DISTINCT)) {
            throw new Problem(
                    HttpResponseStatus.UNPROCESSABLE_ENTITY,
                    "The range has more than 250,000 different tracks or albums. Ask for a shorter one, or export its plays.");
        }
    }

    private void count(Play play) {
        LocalDateTime time = LocalDateTime.ofInstant(play.timestamp(), query.zone());
        days.add(time.toLocalDate());
        hours[time.getHour()]++;
        OptionalLong listened = listened(play);
        listeningMillis += listened.orElse(0);
        if (listened.orElse(SKIP_MILLIS) < SKIP_MILLIS) {
            skips++;
            return;
        }
        topLists.forEach((grouping, list) -> {
            Name name = grouping.nameOf(play);
            if (name != null) {
                list.count(name);
            }
        });
    }

    private static OptionalLong listened(Play play) {
        if (play.playedMs() != null) {
            return OptionalLong.of(play.playedMs());
        }
        return play.length() == null ? OptionalLong.empty() : OptionalLong.of(play.length() * 1000L);
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        if (query.month() != null) {
            json.writeStringField("month", query.month().toString());
        }
        json.writeStringField("tz", query.zone().getId());
        json.writeNumberField("plays", days.size());
        json.writeNumberField("listening_ms", listeningMillis);
        json.writeNumberField("skips", skips);
        for (Map.Entry<Grouping, TopList> list : topLists.entrySet()) {
            json.writeNumberField(list.getKey().key(), list.getValue().distinct());
        }
        Multiset<YearMonth> months = TreeMultiset.create();
        days.forEachEntry((day, plays) -> months.add(YearMonth.from(day), plays));
        writeCounts(json, "months", "month", months);
        writeCounts(json, "days", "date", TreeMultiset.create(days));
        json.writeFieldName("hours");
        json.writeArray(hours, 0, hours.length);
        for (Map.Entry<Grouping, TopList> list : topLists.entrySet()) {
            writeTop(json, list.getKey(), list.getValue());
        }
    }

    private static void writeCounts(JsonGenerator json, String array, String field, Multiset<?> periods)
            throws IOException {
        json.writeArrayFieldStart(array);
        for (Multiset.Entry<?> period : periods.entrySet()) {
            json.writeStartObject();
            json.writeStringField(field, String.valueOf(period.getElement()));
            json.writeNumberField("plays", period.getCount());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeTop(JsonGenerator json, Grouping grouping, TopList list) throws IOException {
        json.writeArrayFieldStart("top_" + grouping.key());
        for (Entry entry : list.entries()) {
            json.writeStartObject();
            grouping.write(json, entry.name());
            json.writeNumberField("plays", entry.plays());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
