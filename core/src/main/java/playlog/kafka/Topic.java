package playlog.kafka;

import java.util.List;
import playlog.model.CatalogEvent;
import playlog.model.Event;
import playlog.model.User;

/** Playlog's topics. */
public enum Topic {
    PLAYS("plays"),
    USERS("users"),
    CATALOG("catalog"),
    DEAD_LETTERS("dead-letters");

    private final String baseName;

    Topic(String baseName) {
        this.baseName = baseName;
    }

    /** The topics the ingester reads. */
    public static List<Topic> inputs() {
        return List.of(PLAYS, USERS, CATALOG);
    }

    public static Topic of(Event event) {
        if (event instanceof CatalogEvent) {
            return CATALOG;
        }
        return event instanceof User ? USERS : PLAYS;
    }

    /** The name without {@code --topic-prefix}. */
    public String baseName() {
        return baseName;
    }
}
