package playlog.imports;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import playlog.event.Field;
import playlog.event.InvalidEventException;
import playlog.event.UserIds;
import playlog.kafka.Topic;

/** Playlog's own events, of any topic, as they would be published. */
final class EventFile implements Layout {
    private static final Map<Field, String> KEYS =
            Stream.of(Field.values()).collect(toMap(field -> field, field -> Row.key(field.key())));

    static Topic topic(String type, boolean hasId, boolean hasTimestamp) {
        return switch (type) {
            case "performer", "album", "track" -> Topic.CATALOG;
            case "" -> hasId && !hasTimestamp ? Topic.USERS : Topic.PLAYS;
            default -> Topic.PLAYS;
        };
    }

    @Override
    public String name() {
        return "Playlog events";
    }

    @Override
    public boolean recognises(Row row) {
        return switch (topic(row)) {
            case CATALOG -> row.has("name") || row.has("title");
            case USERS -> row.has("name") && UserIds.parse(row.text("id")) != null;
            // An "artist" would be dropped without a word, as a field that events do not have.
            default -> row.has("userid", "type") || (row.has("timestamp", "title") && !row.has("artist"));
        };
    }

    @Override
    public void fill(Row row, Draft draft) throws InvalidEventException {
        for (Map.Entry<Field, String> key : KEYS.entrySet()) {
            draft.set(key.getKey(), row.value(key.getValue()));
        }
        Topic topic = topic(row);
        if (topic == Topic.USERS) {
            draft.requireOwner(row.text("id"));
        } else if (topic == Topic.PLAYS) {
            draft.requireOwner(row.text("userid"));
            // A removal has to name its user itself.
            if (row.text("userid").isEmpty() && Set.of("", "play").contains(row.text("type"))) {
                draft.givenListener();
            }
        }
    }

    private static Topic topic(Row row) {
        return topic(
                row.text("type"),
                !row.text("id").isEmpty(),
                !row.text("timestamp").isEmpty());
    }
}
