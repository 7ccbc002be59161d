package playlog.api.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.time.YearMonth;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import playlog.api.history.SummaryReader;
import playlog.api.paging.ChunkedBody;
import playlog.api.paging.PagedList;
import playlog.model.Play;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Sends the answer to one query, with each read passing a gate. */
public record Responder(HttpServerResponse response, ReadBulkheads gates) {
    public static final String NDJSON = "application/x-ndjson";

    /** Sends a whole body in one write. */
    static Mono<Void> send(HttpServerResponse response, String type, ByteBuf body) {
        return response.header(HttpHeaderNames.CONTENT_TYPE, type)
                .sendObject(body)
                .then();
    }

    /** Sends the only item that the read of this key finds, or a 404. */
    public <T> Mono<Void> item(
            Object key, Supplier<CompletionStage<List<T>>> read, PagedList.ItemWriter<T> writer, String absent) {
        return gates.small().admit(key, read).flatMap(found -> {
            if (found.isEmpty()) {
                throw Problem.notFound(absent);
            }
            return send(response, JsonBody.TYPE, JsonBody.object(json -> writer.write(json, found.get(0))));
        });
    }

    public Mono<Void> summary(PagedList<Play> plays, YearMonth month) {
        return new SummaryReader(gates, plays, month).read().flatMap(body -> send(response, JsonBody.TYPE, body));
    }

    public <T> Mono<Void> page(PagedList<T> listing, QueryParameters query) {
        return pieces(JsonBody.TYPE, ChunkedBody.page(listing, query.cursor(listing.name()), query.limit()));
    }

    public <T> Mono<Void> export(PagedList<T> listing, QueryParameters query) {
        // An export has no limit, but a malformed one is still a mistake to point out.
        query.limit();
        return pieces(NDJSON, ChunkedBody.export(listing, query.cursor(listing.name())));
    }

    private Mono<Void> pieces(String type, ChunkedBody<?> pieces) {
        return gates.admit(pieces.listName(), pieces.rows(), pieces::next)
                .flatMap(first -> pieces.isFinished() ? send(response, type, first) : stream(type, first, pieces));
    }

    /** Reads each piece only once the socket has taken the one before it. */
    private Mono<Void> stream(String type, ByteBuf first, ChunkedBody<?> pieces) {
        Mono<Void> headers = response.header(HttpHeaderNames.CONTENT_TYPE, type)
                .sendHeaders()
                .then();
        if (response.method().equals(HttpMethod.HEAD)) {
            return headers;
        }
        Mono<Void> rest = Mono.defer(() -> gates.readmit(pieces.listName(), pieces.rows(), pieces::next))
                .flatMap(this::write)
                .repeat(() -> !pieces.isFinished())
                .then();
        return headers.then(Mono.defer(() -> write(first))).then(rest);
    }

    private Mono<Void> write(ByteBuf piece) {
        // A bare buffer would be taken for the whole body.
        return response.sendObject(new DefaultHttpContent(piece)).then();
    }
}
