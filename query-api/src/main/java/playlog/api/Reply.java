package playlog.api;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.time.YearMonth;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import playlog.event.Play;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Sends the answer to one query, with each read passing a gate. */
record Reply(HttpServerResponse response, Gates gates) {
    static final String NDJSON = "application/x-ndjson";

    /** Sends a whole body in one write. */
    static Mono<Void> send(HttpServerResponse response, String type, ByteBuf body) {
        return response.header(HttpHeaderNames.CONTENT_TYPE, type)
                .sendObject(body)
                .then();
    }

    /** Sends the only item that the read of this key finds, or a 404. */
    <T> Mono<Void> item(
            Object key, Supplier<CompletionStage<List<T>>> read, Listing.ItemWriter<T> writer, String absent) {
        return gates.small().admit(key, read).flatMap(found -> {
            if (found.isEmpty()) {
                throw Problem.notFound(absent);
            }
            return send(response, Json.TYPE, Json.object(json -> writer.write(json, found.get(0))));
        });
    }

    Mono<Void> summary(Listing<Play> plays, YearMonth month) {
        return new SummaryReader(gates, plays, month).read().flatMap(body -> send(response, Json.TYPE, body));
    }

    <T> Mono<Void> page(Listing<T> listing, Query query) {
        return pieces(Json.TYPE, Pieces.page(listing, query.cursor(listing.name()), query.limit()));
    }

    <T> Mono<Void> export(Listing<T> listing, Query query) {
        // An export has no limit, but a malformed one is still a mistake to point out.
        query.limit();
        return pieces(NDJSON, Pieces.export(listing, query.cursor(listing.name())));
    }

    private Mono<Void> pieces(String type, Pieces<?> pieces) {
        return gates.admit(pieces.listName(), pieces.rows(), pieces::next)
                .flatMap(first -> pieces.isFinished() ? send(response, type, first) : stream(type, first, pieces));
    }

    /** Reads each piece only once the socket has taken the one before it. */
    private Mono<Void> stream(String type, ByteBuf first, Pieces<?> pieces) {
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
