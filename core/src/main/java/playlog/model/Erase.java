package playlog.model;

import java.util.UUID;

/** Removes a user's profile and every play published before this event. */
public record Erase(UserId user) implements Event {
    public Erase(UUID userId) {
        this(new UserId(userId));
    }

    public UUID userId() {
        return user.key();
    }
}
