package playlog.model;

import java.util.UUID;

/** Removes a user's profile and every play published before this event. */
public record Erase(UUID userId) implements Event {}
