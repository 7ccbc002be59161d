package playlog.load.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.load.verify.VerificationResult.Kind;
import playlog.model.Attributes;
import playlog.model.Play;

/** Compares one user's history with what the API returns. Both come newest first, so neither is held in memory. */
final class HistoryDiff {
    private static final String TIMESTAMP = Field.TIMESTAMP.key();

    private static final ObjectMapper JSON = new ObjectMapper();

    private final UUID userId;
    private final Iterator<Play> history;
    private final VerificationResult verification;

    private @Nullable Play expected;

    /** The returned plays that have the expected play's timestamp. */
    private final List<Map<String, Object>> candidates = new ArrayList<>();

    /** No two plays of the history may share a timestamp. */
    HistoryDiff(UUID userId, Iterator<Play> history, VerificationResult verification) {
        this.userId = userId;
        this.history = history;
        this.verification = verification;
        expected = history.hasNext() ? history.next() : null;
    }

    void accept(Map<String, Object> returned) {
        Instant timestamp;
        try {
            timestamp = Instant.parse(String.valueOf(returned.get(TIMESTAMP)));
        } catch (DateTimeParseException _) {
            verification.add(Kind.EXTRA, () -> "user " + userId + " without a valid timestamp");
            return;
        }
        while (expected != null && expected.timestamp().isAfter(timestamp)) {
            compareAndAdvance(expected);
        }
        if (expected != null && expected.timestamp().equals(timestamp)) {
            Map<String, Object> fields = new HashMap<>(returned);
            fields.remove(TIMESTAMP);
            candidates.add(fields);
        } else {
            verification.add(Kind.EXTRA, () -> location(timestamp));
        }
    }

    /** Call after the API's last page. */
    void finish() {
        while (expected != null) {
            compareAndAdvance(expected);
        }
    }

    private void compareAndAdvance(Play play) {
        Map<String, Object> sent = fields(play);
        Supplier<String> location = () -> location(play.timestamp());
        if (candidates.isEmpty()) {
            verification.add(Kind.MISSING, location);
        } else if (candidates.contains(sent)) {
            verification.add(Kind.SAME, location);
        } else {
            verification.add(Kind.DIFFERENT, () -> location.get() + ", in " + differences(sent, candidates.getFirst()));
        }
        for (int others = candidates.size() - 1; others > 0; others--) {
            verification.add(Kind.EXTRA, location);
        }
        candidates.clear();
        expected = history.hasNext() ? history.next() : null;
    }

    private String location(Instant timestamp) {
        return "user " + userId + " at " + timestamp;
    }

    /** Independent of the JSON writer that the producer and the API share, so that a field it drops is noticed. */
    private static Map<String, Object> fields(Play play) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        fields.put(Field.TITLE.key(), play.title());
        fields.put(Field.PERFORMER.key(), play.performer());
        fields.put(Field.ALBUM_TITLE.key(), play.albumTitle());
        fields.put(Field.ALBUM_YEAR.key(), play.albumYear() == 0 ? null : play.albumYear());
        fields.put(Field.NUMBER.key(), play.number() == 0 ? null : play.number());
        fields.put(Field.LENGTH.key(), play.length());
        fields.put(Field.PLAYED_MS.key(), play.playedMs());
        fields.put(Field.TRACK_ID.key(), play.trackId());
        fields.put(Field.ATTRIBUTES.key(), play.attributes() == null ? null : parse(play.attributes()));
        fields.values().removeIf(value -> value == null || value.equals(""));
        return fields;
    }

    private static Object parse(Attributes attributes) {
        try {
            return JSON.readValue(attributes.bytes(), Object.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String differences(Map<String, Object> sent, Map<String, Object> returned) {
        return Stream.concat(sent.keySet().stream(), returned.keySet().stream())
                .distinct()
                .filter(name -> !sent.containsKey(name) || !Objects.equals(sent.get(name), returned.get(name)))
                .sorted()
                .collect(joining(", "));
    }
}
