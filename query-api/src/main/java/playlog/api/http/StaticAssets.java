package playlog.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Map;
import playlog.runtime.Resources;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** The packaged files. They hold no data, so they need no token. */
public final class StaticAssets {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
            + "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private record Asset(String type, String text) {
        static Asset of(String type, String resource) {
            return new Asset(type + "; charset=utf-8", Resources.text(StaticAssets.class, resource));
        }
    }

    private final Map<String, Asset> byPath = Map.of(
            "/",
            Asset.of("text/html", "page/index.html"),
            "/page.js",
            Asset.of("text/javascript", "page/page.js"),
            "/page.css",
            Asset.of("text/css", "page/page.css"),
            "/openapi.yaml",
            Asset.of("application/yaml", "openapi.yaml"));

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
