package playlog.api;

/** A request's path and query, both as sent. */
record Target(String path, String query) {

    static Target of(String uri) {
        // A request meant for a proxy names the whole URL.
        String local = uri.startsWith("/") ? uri : uri.replaceFirst("^\\w+://[^/?]*", "");
        int mark = local.indexOf('?');
        return mark < 0 ? new Target(local, "") : new Target(local.substring(0, mark), local.substring(mark + 1));
    }
}
