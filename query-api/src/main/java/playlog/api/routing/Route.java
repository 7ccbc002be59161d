package playlog.api.routing;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Problem;
import playlog.format.UserIds;

/** The paths that read data, and the query parameters each takes. */
public enum Route {
    PROFILE("/v1/users/{id}"),
    PLAYS("/v1/users/{id}/plays"),
    SUMMARY("/v1/users/{id}/summary"),
    PERFORMERS("/v1/performers"),
    ALBUMS("/v1/albums"),
    TRACKS("/v1/tracks");

    private static final String USERS = "/v1/users/";
    private static final Map<String, Route> BY_TEMPLATE =
            Stream.of(values()).collect(toMap(Route::template, route -> route));

    private final String template;

    Route(String template) {
        this.template = template;
    }

    static @Nullable Route of(String path) {
        return BY_TEMPLATE.get(path.startsWith(USERS) ? USERS + "{id}" + path.substring(idEnd(path)) : path);
    }

    /** The user in the path of one of the three routes that have one. */
    public static UUID user(String path) {
        UUID id = UserIds.parse(path.substring(USERS.length(), idEnd(path)));
        if (id == null) {
            throw Problem.invalid("id", UserIds.RULE);
        }
        return id;
    }

    String template() {
        return template;
    }

    public List<String> parameters() {
        return switch (this) {
            case PROFILE -> List.of();
            case PLAYS -> List.of("limit", "month", "from", "to", "cursor");
            case SUMMARY -> List.of("month");
            case PERFORMERS -> List.of("name");
            case ALBUMS -> List.of("performer", "title", "year", "genre", "limit", "cursor");
            case TRACKS -> List.of("title", "album_title", "album_year", "limit", "cursor");
        };
    }

    private static int idEnd(String path) {
        int slash = path.indexOf('/', USERS.length());
        return slash < 0 ? path.length() : slash;
    }
}
