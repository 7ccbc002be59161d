package playlog.model;

/** Removes the play that has this one's user and key. */
public record Delete(Play play) implements Event {}
