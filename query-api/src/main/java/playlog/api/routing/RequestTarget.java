package playlog.api.routing;

import java.util.UUID;
import playlog.api.http.Problem;
import playlog.format.UserIds;

/** A request's path and query, both as sent. */
public record RequestTarget(String path, String query) {
    private static final String USERS = "/v1/users/";

    static RequestTarget of(String uri) {
        // The absolute form, as sent to a proxy, includes the scheme and the host.
        String local = uri.startsWith("/") ? uri : uri.replaceFirst("^\\w+://[^/?]*", "");
        int mark = local.indexOf('?');
        return mark < 0
                ? new RequestTarget(local, "")
                : new RequestTarget(local.substring(0, mark), local.substring(mark + 1));
    }

    /** The path as a {@link Route} spells it. */
    String template() {
        return path.startsWith(USERS) ? USERS + "{id}" + path.substring(idEnd()) : path;
    }

    /** The {@code {id}} of a path that has one. */
    UUID user() {
        UUID id = UserIds.parse(path.substring(USERS.length(), idEnd()));
        if (id == null) {
            throw Problem.invalid("id", UserIds.RULE);
        }
        return id;
    }

    private int idEnd() {
        int slash = path.indexOf('/', USERS.length());
        return slash < 0 ? path.length() : slash;
    }
}
