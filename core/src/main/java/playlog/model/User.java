package playlog.model;

import java.util.UUID;

/** A listener's profile. */
public record User(UserId user, String name) implements Event {
    public User(UUID id, String name) {
        this(new UserId(id), name);
    }

    public UUID id() {
        return user.key();
    }
}
