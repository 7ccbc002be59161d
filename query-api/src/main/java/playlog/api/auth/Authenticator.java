package playlog.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Problem;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;

/** Finds a request's principal from its bearer token. Without authentication it checks the Host header instead. */
public final class Authenticator {
    private static final String BEARER = "Bearer ";
    private static final Mono<Principal> TRUSTED = Mono.just(Principal.TRUSTED);

    private final byte @Nullable [] token;
    private final @Nullable JwtVerifier jwtVerifier;
    private final Set<String> hostNames;

    /** The host names, in lower case, count only when there is neither a token nor JWTs. */
    Authenticator(@Nullable String token, @Nullable JwtVerifier jwtVerifier, Set<String> hostNames) {
        this.token = token == null ? null : token.getBytes(UTF_8);
        this.jwtVerifier = jwtVerifier;
        this.hostNames = hostNames;
    }

    public boolean isOpen() {
        return token == null && jwtVerifier == null;
    }

    /** Prevents DNS rebinding, by which any web page could read an open API through the browser. */
    public void checkHost(HttpServerRequest request) {
        if (isOpen() && !isAllowedHost(request)) {
            throw new Problem(
                    HttpResponseStatus.FORBIDDEN,
                    "Without authentication this API answers only its own host names. Add this one to --allowed-hosts.");
        }
    }

    public Mono<Principal> authenticate(HttpHeaders headers) {
        if (isOpen()) {
            return TRUSTED;
        }
        String header = headers.get(HttpHeaderNames.AUTHORIZATION, "");
        if (!header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw new Problem(HttpResponseStatus.UNAUTHORIZED, "Send a token as Authorization: Bearer TOKEN.");
        }
        String presented = header.substring(BEARER.length()).strip();
        // Constant time with respect to the secret: the duration depends only on the first argument.
        if (MessageDigest.isEqual(presented.getBytes(UTF_8), token)) {
            return TRUSTED;
        }
        if (jwtVerifier == null) {
            throw invalidToken();
        }
        return jwtVerifier.authenticate(presented);
    }

    static Problem invalidToken() {
        return new Problem(HttpResponseStatus.UNAUTHORIZED, "The token is wrong or has expired.");
    }

    /** A Host header's name or address, without its port and brackets. */
    static String hostName(String host) {
        String name = host.strip().toLowerCase(Locale.ROOT);
        if (name.startsWith("[") && name.indexOf(']') > 0) {
            return name.substring(1, name.indexOf(']'));
        }
        int colon = name.indexOf(':');
        return colon < 0 || colon != name.lastIndexOf(':') ? name : name.substring(0, colon);
    }

    private boolean isAllowedHost(HttpServerRequest request) {
        String name = hostName(request.requestHeaders().get(HttpHeaderNames.HOST, ""));
        return hostNames.contains(name)
                || (request.connectionHostAddress() instanceof InetSocketAddress local
                        && name.equals(NetUtil.toAddressString(local.getAddress())));
    }
}
