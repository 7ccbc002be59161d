package playlog.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import playlog.runtime.Resources;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** The packaged files. They hold no data, so they need no token. */
public final class StaticAssets {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
            + "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
    private static final Pattern IMPORT = Pattern.compile(" from '\\.(/[\\w-]+\\.js)';");

    private record Asset(String type, String text) {
        static Asset of(String type, String resource) {
            return new Asset(type + "; charset=utf-8", Resources.text(StaticAssets.class, resource));
        }
    }

    private final Map<String, Asset> byPath = new HashMap<>();

    public StaticAssets() {
        byPath.put("/", Asset.of("text/html", "page/index.html"));
        byPath.put("/page.css", Asset.of("text/css", "page/page.css"));
        byPath.put("/openapi.yaml", Asset.of("application/yaml", "openapi.yaml"));
        addModule("/page.js");
    }

    /** Adds a module and those it imports, so that they need no list. */
    private void addModule(String path) {
        Asset module = Asset.of("text/javascript", "page" + path);
        byPath.put(path, module);
        IMPORT.matcher(module.text()).results().map(match -> match.group(1)).forEach(imported -> {
            if (!has(imported)) {
                addModule(imported);
            }
        });
    }

    public boolean has(String path) {
        return byPath.containsKey(path);
    }

    public Mono<Void> send(String path, HttpServerResponse response) {
        Asset asset = requireNonNull(byPath.get(path));
        return response.header(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                .header("referrer-policy", "no-referrer")
                .header(HttpHeaderNames.CONTENT_TYPE, asset.type())
                .sendObject(Unpooled.wrappedBuffer(asset.text().getBytes(UTF_8)))
                .then();
    }
}
