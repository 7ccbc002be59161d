package playlog.api;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.UUID;
import java.util.function.Predicate;
import playlog.event.UserIds;

/** Whose plays a request may read. Every caller may read the catalog. */
record Caller(Predicate<UUID> mayRead) {
    static final Caller TRUSTED = new Caller(user -> true);

    /** The user that a JWT's subject names. A subject that is no UUID names none. */
    static Caller user(String subject) {
        UUID own = UserIds.parse(subject);
        return new Caller(user -> user.equals(own));
    }

    UUID permit(UUID user) {
        if (!mayRead.test(user)) {
            throw new Problem(HttpResponseStatus.FORBIDDEN, "The token belongs to another user.");
        }
        return user;
    }
}
