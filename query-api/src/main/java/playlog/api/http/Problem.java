package playlog.api.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import org.jspecify.annotations.Nullable;

/** An error response, sent as an RFC 9457 problem document. It never quotes a value from the request. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String detail;
    private final @Nullable String parameter;

    public Problem(HttpResponseStatus status, String detail) {
        this(status, detail, null);
    }

    private Problem(HttpResponseStatus status, String detail, @Nullable String parameter) {
        // No stack trace: shedding must stay cheap under overload.
        super(detail, null, false, false);
        this.status = status.code();
        this.detail = detail;
        this.parameter = parameter;
    }

    public static Problem invalid(String parameter, String problem) {
        return new Problem(HttpResponseStatus.BAD_REQUEST, parameter + ": " + problem, parameter);
    }

    public static Problem notFound(String detail) {
        return new Problem(HttpResponseStatus.NOT_FOUND, detail);
    }

    public static Problem unavailable(String cause) {
        return new Problem(HttpResponseStatus.SERVICE_UNAVAILABLE, cause + " Try again shortly.");
    }

    public static Problem overloaded() {
        return unavailable("Too many requests are under way.");
    }

    public HttpResponseStatus status() {
        return HttpResponseStatus.valueOf(status);
    }

    /** Sets the headers that go with this problem and returns its document. */
    public ByteBuf describe(HttpHeaders headers) {
        headers.set(HttpHeaderNames.CONTENT_TYPE, "application/problem+json");
        switch (status) {
            case 401 -> headers.set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
            case 405 -> headers.set(HttpHeaderNames.ALLOW, "GET, HEAD");
            case 503 -> headers.set(HttpHeaderNames.RETRY_AFTER, "1");
            default -> {}
        }
        return JsonBody.object(json -> {
            json.writeStringField("type", "about:blank");
            json.writeStringField("title", status().reasonPhrase());
            json.writeNumberField("status", status);
            json.writeStringField("detail", detail);
            if (parameter != null) {
                json.writeStringField("parameter", parameter);
            }
        });
    }
}
