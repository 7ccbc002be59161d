package playlog.model;

/** Removes the play with this one's identity. */
public record Delete(Play play) implements Event {}
