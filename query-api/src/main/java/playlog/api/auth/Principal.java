package playlog.api.auth;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.UUID;
import java.util.function.Predicate;
import playlog.api.http.Problem;
import playlog.format.UserIds;

/** Whose plays a request may read. Every principal may read the catalog. */
public record Principal(Predicate<UUID> mayRead) {
    static final Principal TRUSTED = new Principal(user -> true);

    /** The user that a JWT's subject names. A subject that is no UUID names none. */
    static Principal user(String subject) {
        UUID own = UserIds.parse(subject);
        return new Principal(user -> user.equals(own));
    }

    public UUID authorize(UUID user) {
        if (!mayRead.test(user)) {
            throw new Problem(HttpResponseStatus.FORBIDDEN, "The token belongs to another user.");
        }
        return user;
    }
}
