package playlog.api.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static playlog.api.history.InMemoryTables.ALL_TIME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import playlog.api.paging.ChunkedBody;
import playlog.api.paging.Cursor;
import playlog.api.paging.NdjsonBody;
import playlog.api.paging.PageBody;
import playlog.api.paging.PagedList;
import playlog.api.paging.PagedList.Kind;
import playlog.cassandra.plays.PlayOrder;
import playlog.cassandra.select.PageKey;
import playlog.format.EventRules;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import playlog.format.UserIdType;
import playlog.format.json.JsonEventReader;
import playlog.model.Play;
import playlog.model.UserId;

/** Reads pages and exports of the in-memory tables, as a client would. */
final class Pages {
    private Pages() {}

    record Page(List<Play> plays, PageKey next) {}

    static List<Page> pages(PagedList<Play> list, int limit) {
        List<Page> pages = new ArrayList<>(List.of(page(list, null, limit)));
        while (pages.getLast().next() != null) {
            pages.add(page(list, pages.getLast().next(), limit));
        }
        return pages;
    }

    static Page page(InMemoryTables tables, TimeRange range, PageKey after, int limit) {
        return page(pagedList(tables, range, PlayOrder.DESC, null), after, limit);
    }

    static Page page(PagedList<Play> list, PageKey after, int limit) {
        try {
            JsonNode page = new ObjectMapper().readTree(String.join("", all(new PageBody<>(list, after, limit))));
            List<Play> plays = new ArrayList<>();
            for (JsonNode item : page.get("plays")) {
                RawFields fields = JsonEventReader.read(item.toString().getBytes(UTF_8));
                plays.add(EventRules.play(
                        fields.set(Field.USER_ID, InMemoryTables.USER.toString()), UserIdType.UUID, Instant.now()));
            }
            JsonNode cursor = page.get("next_cursor");
            return new Page(plays, cursor == null ? null : requireNonNull(Cursor.decode("list", cursor.asText())));
        } catch (IOException | InvalidEventException e) {
            throw new AssertionError(e);
        }
    }

    static PagedList<Play> pagedList(InMemoryTables tables, TimeRange range, PlayOrder order, PlayFilter filter) {
        return new PagedList<>(
                "list", Kind.plays(order), tables.reader(order).source(InMemoryTables.USER, range), false, filter);
    }

    static ChunkedBody<Play> export(InMemoryTables tables, PlayFilter filter) {
        var kind = Kind.playEventsOf(new UserId(InMemoryTables.USER), PlayOrder.DESC);
        return new NdjsonBody<>(new PagedList<>("list", kind, tables.source(ALL_TIME), false, filter), null);
    }

    static List<String> all(ChunkedBody<Play> body) {
        List<String> all = new ArrayList<>();
        while (!body.isFinished()) {
            all.add(next(body));
        }
        return all;
    }

    static String next(ChunkedBody<Play> body) {
        return body.next(() -> false).toCompletableFuture().join().toString(UTF_8);
    }
}
