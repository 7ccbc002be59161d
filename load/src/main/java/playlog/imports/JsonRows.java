package playlog.imports;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a JSON or JSON Lines file. The first row that has a known layout decides for all. */
final class JsonRows implements Rows {
    private static final Pattern JSON = Pattern.compile("[\\s\\[]*+(\\{\\s*+([\"}]|\\z)|]|\\z)");
    private static final Pattern JSON_LINES = Pattern.compile("\\s*+\\{[^\\r\\n]*}[ \\t]*+([\\r\\n]|\\z)");
    private static final List<Layout> EXPORTS =
            List.of(new SpotifyExtended(), new SpotifyAccount(), new ListenBrainz(), new LastFmPages());
    private static final Layout EVENTS = new EventFile();
    private static final int ROWS_SEARCHED = 20;
    private static final String UNKNOWN = "is JSON, but not from Spotify, ListenBrainz, Last.fm or Playlog";

    /** Ends the search from inside the parser's callback. */
    private static final class NoLayoutException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Text text;
    private final boolean namedDirectly;
    private final boolean isLines;
    private final List<Layout> layouts = new ArrayList<>(EXPORTS);
    private final JsonObjects objects = new JsonObjects();
    private final List<Row> waiting = new ArrayList<>();
    private @Nullable Layout layout;
    private long line = 1;

    JsonRows(Text text, boolean namedDirectly) {
        this.text = text;
        this.namedDirectly = namedDirectly;
        Matcher firstLine = JSON_LINES.matcher(text.head());
        // A head that ends on a brace by chance is not a whole line.
        isLines = firstLine.lookingAt() && (!firstLine.group(1).isEmpty() || text.isAllInHead());
        // Other services' downloads hold lists of things with an id and a name, which are not profiles.
        if (isLines || namedDirectly) {
            layouts.add(EVENTS);
        }
    }

    static boolean startsLikeJson(String head) {
        return JSON.matcher(head).lookingAt();
    }

    @Override
    public void forEach(BiConsumer<Layout, Row> action) throws IOException, UnknownFileException {
        try {
            if (isLines) {
                lines(row -> accept(row, action));
            } else {
                objects.ofDocument(text, row -> accept(row, action));
            }
        } catch (JsonProcessingException | NumberFormatException e) {
            if (e instanceof JsonProcessingException json && json.getLocation() != null) {
                line = json.getLocation().getLineNr();
            }
            throw new RowException("the JSON is malformed or cut short. Export or copy the file again.");
        } catch (NoLayoutException e) {
            throw new UnknownFileException(UNKNOWN);
        } catch (Text.RowTooLongException e) {
            if (layout != null) {
                throw e;
            }
            throw new UnknownFileException("is JSON whose first object is over 1 MiB, so not a list of plays");
        }
        if (!waiting.isEmpty()) {
            throw new UnknownFileException(UNKNOWN);
        }
        if (layout == null && !namedDirectly) {
            throw new UnknownFileException("is an empty list");
        }
    }

    @Override
    public long line() {
        return line;
    }

    /** A malformed line costs only itself, unless it is the last: then the rest of the file is missing. */
    private void lines(Consumer<Row> rows) throws IOException {
        BufferedReader reader = new BufferedReader(text);
        Row malformed = null;
        long number = 0;
        for (String json = reader.readLine(); json != null; json = reader.readLine()) {
            number++;
            text.rowEnded();
            if (json.isBlank()) {
                continue;
            }
            if (malformed != null) {
                rows.accept(malformed);
                malformed = null;
            }
            try {
                objects.ofLine(json, number).forEach(rows);
            } catch (JsonProcessingException | NumberFormatException e) {
                malformed = Row.broken(number, "is malformed JSON");
            }
            line = number + 1;
        }
        if (malformed != null) {
            line = malformed.line();
            throw new RowException("the last line is malformed or cut short. Export or copy the file again.");
        }
    }

    private void accept(Row row, BiConsumer<Layout, Row> action) {
        text.rowEnded();
        line = row.line();
        if (layout == null) {
            layout = layouts.stream()
                    .filter(candidate -> candidate.recognises(row))
                    .findFirst()
                    .orElse(null);
        }
        Layout found = layout;
        if (found == null) {
            waiting.add(row);
            if (waiting.size() == ROWS_SEARCHED) {
                throw new NoLayoutException();
            }
            return;
        }
        waiting.forEach(earlier -> hand(found, earlier, action));
        waiting.clear();
        hand(found, row, action);
    }

    private void hand(Layout found, Row row, BiConsumer<Layout, Row> action) {
        line = row.line();
        if (isError(row) && !found.recognises(row)) {
            throw new RowException("the export failed here and left an error in place of the rest. Export again.");
        }
        action.accept(found, row);
    }

    /** What Playlog's API or Last.fm's answers when it cannot go on. */
    private static boolean isError(Row row) {
        return row.has("error") || row.has("status", "title");
    }
}
