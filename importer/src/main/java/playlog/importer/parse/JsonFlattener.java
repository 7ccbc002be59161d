package playlog.importer.parse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.json.JsonValues;

/** Flattens JSON objects into rows: those at the top level, in arrays, in Last.fm's pages and in lists of scrobbles. */
final class JsonFlattener {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build();
    private static final String PAGING = "@attr";

    private final JsonPath root;

    JsonFlattener(ColumnUsage usage) {
        root = JsonPath.root(usage);
    }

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
                case START_OBJECT -> rowOrWrapper();
                default -> rows.accept(Row.malformed(line.getAsLong(), "is not a JSON object"));
            }
        }

        /**
         * A Last.fm page has only tracks and paging attributes. An object with a scrobbles array is a wrapper unless it
         * has a title.
         */
        private void rowOrWrapper() throws IOException {
            Row row = new Row(line.getAsLong());
            boolean hasTracks = false;
            boolean hasScrobbles = false;
            boolean mayBePage = true;
            String name = parser.nextFieldName();
            while (name != null) {
                JsonPath path = root.child(name);
                JsonToken token = parser.nextToken();
                if (mayBePage && token == JsonToken.START_OBJECT && name.equals("track")) {
                    mayBePage = readSingleTrack(row, path);
                    hasTracks |= mayBePage;
                    name = parser.hasToken(JsonToken.FIELD_NAME) ? parser.currentName() : null;
                    continue;
                }
                if (mayBePage && token.isStructStart() && (name.equals("recenttracks") || name.equals("track"))) {
                    hasTracks = true;
                    value();
                } else if (token == JsonToken.START_ARRAY && path.key().equals("scrobbles") && !row.has("title")) {
                    hasScrobbles = true;
                    value();
                } else {
                    mayBePage &= name.equals(PAGING);
                    field(row, path);
                }
                name = parser.nextFieldName();
            }
            if (!(hasTracks && mayBePage) && !(hasScrobbles && !row.has("title"))) {
                rows.accept(row);
            }
        }

        /**
         * Last.fm omits the array when a page has one track, so only the next key distinguishes that from a scrobble's
         * nested track. Returns true for a page's track, and leaves the parser on the next key.
         */
        private boolean readSingleTrack(Row row, JsonPath path) throws IOException {
            long start = line.getAsLong();
            try (TokenBuffer track = new TokenBuffer(parser)) {
                track.copyCurrentStructure(parser);
                String next = parser.nextFieldName();
                boolean isPage = next == null || next.equals(PAGING);
                Walk replay = new Walk(track.asParserOnFirstToken(), () -> start, rows);
                if (isPage) {
                    Row trackRow = new Row(start);
                    replay.fields(trackRow, root);
                    rows.accept(trackRow);
                } else {
                    replay.field(row, path);
                }
                return isPage;
            }
        }

        private void fields(Row row, JsonPath object) throws IOException {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                field(row, object.child(name));
            }
        }

        private void field(Row row, JsonPath path) throws IOException {
            JsonToken token = parser.currentToken();
            if ((token == JsonToken.START_OBJECT && path.key().equals(Field.ATTRIBUTES.key()))
                    || (token == JsonToken.START_ARRAY && path.key().equals(Field.PERFORMER.key()))) {
                path.recordAsColumn();
                row.put(path.key(), JsonValues.read(parser));
            } else if (token == JsonToken.START_OBJECT && !path.isTooLong()) {
                row.put(path.key(), token);
                fields(row, path);
            } else {
                path.recordAsColumn();
                row.put(
                        path.key(),
                        token == JsonToken.START_ARRAY && path.key().endsWith("artists") ? artists() : leaf());
            }
        }

        private @Nullable Object leaf() throws IOException {
            JsonToken token = parser.currentToken();
            return switch (token) {
                case VALUE_STRING, VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT, VALUE_TRUE, VALUE_FALSE, VALUE_NULL ->
                    JsonValues.read(parser);
                default -> {
                    parser.skipChildren();
                    yield token;
                }
            };
        }

        /** A play has one performer, so a list of names becomes one text. */
        private Object artists() throws IOException {
            StringJoiner names = new StringJoiner(", ");
            boolean areAllNames = true;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                Object name = leaf();
                areAllNames &= name instanceof String || name instanceof Number;
                names.add(Row.asText(name));
            }
            return areAllNames ? names.toString() : JsonToken.START_ARRAY;
        }
    }
}
