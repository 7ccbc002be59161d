package playlog.imports;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Finds the objects that are rows in a JSON text: at the top, in arrays, and in Last.fm's pages. */
final class JsonObjects {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build();
    private static final int MAX_KEYS_REMEMBERED = 1000;
    private static final int MAX_PATH_CHARS = 100;

    private final Map<String, String> keys = new HashMap<>();

    /** The rows on one line of JSON Lines. */
    List<Row> ofLine(String json, long line) throws IOException {
        List<Row> rows = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(json)) {
            new Walk(parser, () -> line, rows::add).all();
        }
        return rows;
    }

    void ofDocument(Reader json, Consumer<Row> rows) throws IOException {
        try (JsonParser parser = JSON.createParser(json)) {
            new Walk(parser, () -> parser.currentTokenLocation().getLineNr(), rows).all();
        }
    }

    private String key(String name) {
        return keys.size() < MAX_KEYS_REMEMBERED && name.length() < MAX_PATH_CHARS
                ? keys.computeIfAbsent(name, Row::key)
                : Row.key(name);
    }

    private final class Walk {
        private final JsonParser parser;
        private final LongSupplier line;
        private final Consumer<Row> rows;

        Walk(JsonParser parser, LongSupplier line, Consumer<Row> rows) {
            this.parser = parser;
            this.line = line;
            this.rows = rows;
        }

        void all() throws IOException {
            while (parser.nextToken() != null) {
                value();
            }
        }

        private void value() throws IOException {
            switch (parser.currentToken()) {
                case START_ARRAY -> {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        value();
                    }
                }
                case START_OBJECT -> rowOrPage();
                default -> rows.accept(Row.broken(line.getAsLong(), "is not a JSON object"));
            }
        }

        private void rowOrPage() throws IOException {
            Row row = new Row(line.getAsLong());
            boolean isPage = false;
            boolean mayBePage = true;
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                boolean nested = parser.nextToken().isStructStart();
                // A page holds nothing but its tracks and its paging. One track alone comes without an array.
                if (mayBePage && nested && (name.equals("recenttracks") || name.equals("track"))) {
                    isPage = true;
                    value();
                } else {
                    mayBePage &= name.equals("@attr");
                    field(row, key(name));
                }
            }
            if (!isPage || !mayBePage) {
                rows.accept(row);
            }
        }

        /** What an inner object holds gets a key like "artist.name". */
        private void field(Row row, String key) throws IOException {
            JsonToken token = parser.currentToken();
            row.put(
                    key,
                    switch (token) {
                        case VALUE_STRING -> parser.getText();
                        // Python writes NaN for a missing value.
                        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                            parser.isNaN() ? null : parser.getNumberValueExact();
                        case VALUE_NULL -> null;
                        default -> token;
                    });
            if (token != JsonToken.START_OBJECT || key.length() > MAX_PATH_CHARS) {
                parser.skipChildren();
                return;
            }
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                field(row, key + "." + key(name));
            }
        }
    }
}
