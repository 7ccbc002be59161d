package playlog.api.routing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import playlog.api.http.Problem;
import playlog.format.UserIds;
import playlog.model.UserId;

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
    UserId user(UserIds ids) {
        UserId id = ids.parse(unescape(path.substring(USERS.length(), idEnd())));
        if (id == null) {
            throw Problem.invalid("id", ids.rule());
        }
        return id;
    }

    /** Netty hands over each byte as a character. Bytes that are not UTF-8 are refused, or they would name one user. */
    private static String unescape(String segment) {
        try {
            byte[] bytes =
                    URLDecoder.decode(segment.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (IllegalArgumentException | CharacterCodingException _) {
            throw Problem.invalid("id", "must be UTF-8, with % only in escapes such as %2F");
        }
    }

    private int idEnd() {
        int slash = path.indexOf('/', USERS.length());
        return slash < 0 ? path.length() : slash;
    }
}
