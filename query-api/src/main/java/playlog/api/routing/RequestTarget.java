package playlog.api.routing;

/** A request's path and query, both as sent. */
public record RequestTarget(String path, String query) {

    static RequestTarget of(String uri) {
        // A request meant for a proxy names the whole URL.
        String local = uri.startsWith("/") ? uri : uri.replaceFirst("^\\w+://[^/?]*", "");
        int mark = local.indexOf('?');
        return mark < 0
                ? new RequestTarget(local, "")
                : new RequestTarget(local.substring(0, mark), local.substring(mark + 1));
    }
}
