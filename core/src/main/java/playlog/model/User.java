package playlog.model;

import java.util.UUID;

/** A listener's profile. */
public record User(UUID id, String name) implements Event {}
