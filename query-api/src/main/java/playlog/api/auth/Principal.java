package playlog.api.auth;

import io.netty.handler.codec.http.HttpResponseStatus;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Problem;
import playlog.format.UserIds;
import playlog.model.UserId;

/**
 * Whose plays a request may read. Every principal may read the catalog.
 *
 * @param subject a JWT's, or null for a caller who may read every user
 */
public record Principal(@Nullable String subject) {
    static final Principal TRUSTED = new Principal(null);

    /** A subject that is no valid id names no user. */
    public UserId authorize(UserId user, UserIds ids) {
        if (subject != null && !user.equals(ids.parse(subject))) {
            throw new Problem(HttpResponseStatus.FORBIDDEN, "The token belongs to another user.");
        }
        return user;
    }
}
