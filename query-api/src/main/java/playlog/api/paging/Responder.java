package playlog.api.paging;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import playlog.api.http.JsonBody;
import playlog.api.http.Problem;
import playlog.api.http.QueryParameters;
import playlog.api.http.ReadBulkheads;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Sends the response to one request. Every read goes through a bulkhead. */
public record Responder(HttpServerResponse response, ReadBulkheads bulkheads) {
    public static final String NDJSON = "application/x-ndjson";

    public Mono<Void> json(ByteBuf body) {
        int bytes = body.readableBytes();
        if (bytes <= ChunkedBody.CHUNK_BYTES) {
            return send(JsonBody.TYPE, body);
        }
        // Clients that are slow to read such bodies would otherwise fill the heap with them.
        if (!bulkheads.largeBodies().tryAcquire(bytes)) {
            throw Problem.overloaded();
        }
        return send(JsonBody.TYPE, body).doFinally(_ -> bulkheads.largeBodies().release(bytes));
    }

    /** Sends the only item that the read of this key finds, or a 404. */
    public <T> Mono<Void> item(
            Object key,
            Supplier<CompletionStage<List<T>>> read,
            PagedList.ItemWriter<T> writer,
            String notFoundDetail) {
        return bulkheads.small().admit(key, read).flatMap(found -> {
            if (found.isEmpty()) {
                throw Problem.notFound(notFoundDetail);
            }
            return json(JsonBody.object(json -> writer.write(json, found.getFirst())));
        });
    }

    public <T> Mono<Void> page(PagedList<T> list, QueryParameters query) {
        return sendChunks(
                JsonBody.TYPE, new PageBody<>(list, Cursor.requested(query, list.cursorScope()), query.limit()));
    }

    public <T> Mono<Void> export(PagedList<T> list, QueryParameters query) {
        // An export has no limit, but a malformed one is still a mistake to point out.
        query.limit();
        return sendChunks(NDJSON, new NdjsonBody<>(list, Cursor.requested(query, list.cursorScope())));
    }

    private Mono<Void> sendChunks(String type, ChunkedBody<?> body) {
        return bulkheads
                .admit(body.list.name(), body.rows(), body::next)
                .flatMap(chunk -> chunk.isReadable() || body.isFinished() ? Mono.just(chunk) : nextChunk(body))
                .flatMap(first -> body.isFinished() ? send(type, first) : stream(type, first, body));
    }

    private Mono<Void> send(String type, ByteBuf body) {
        return response.header(HttpHeaderNames.CONTENT_TYPE, type)
                .sendObject(body)
                .then();
    }

    /** Reads each chunk only once the previous one is written to the socket. */
    private Mono<Void> stream(String type, ByteBuf first, ChunkedBody<?> body) {
        Mono<Void> headers = response.header(HttpHeaderNames.CONTENT_TYPE, type)
                .sendHeaders()
                .then();
        if (response.method().equals(HttpMethod.HEAD)) {
            return headers;
        }
        Mono<Void> rest = nextChunk(body)
                .flatMap(this::write)
                .repeat(() -> !body.isFinished())
                .then();
        return headers.then(Mono.defer(() -> write(first))).then(rest);
    }

    /** Reads on for as long as the list's filter passes nothing. */
    private Mono<ByteBuf> nextChunk(ChunkedBody<?> body) {
        return Mono.defer(() -> bulkheads.readmit(body.list.name(), body.rows(), body::next))
                .filter(chunk -> chunk.isReadable() || body.isFinished())
                .repeatWhenEmpty(attempts -> attempts);
    }

    private Mono<Void> write(ByteBuf chunk) {
        // A bare buffer would be taken for the whole body.
        return response.sendObject(new DefaultHttpContent(chunk)).then();
    }
}
