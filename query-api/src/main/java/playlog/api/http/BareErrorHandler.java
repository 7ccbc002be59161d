package playlog.api.http;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;

/** Adds a problem document to the errors that Reactor Netty sends without a body, before a request is routed. */
public final class BareErrorHandler extends ChannelOutboundHandlerAdapter {
    public static final int MAX_LINE_BYTES = 16 * 1024;
    public static final int MAX_HEADER_BYTES = 16 * 1024;

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
        boolean bare = message instanceof FullHttpResponse response
                && response.status().code() >= 400
                && !response.headers().contains(HttpHeaderNames.CONTENT_TYPE);
        super.write(context, bare ? withProblem((FullHttpResponse) message) : message, promise);
    }

    private static FullHttpResponse withProblem(FullHttpResponse bare) {
        String detail = switch (bare.status().code()) {
            case 414 -> "The request line is longer than 16 KiB.";
            case 431 -> "The headers are larger than 16 KiB.";
            default -> "The request cannot be read as HTTP.";
        };
        ByteBuf document = new Problem(bare.status(), detail).describe(bare.headers());
        FullHttpResponse response = bare.replace(document);
        bare.release();
        response.headers().setInt(HttpHeaderNames.CONTENT_LENGTH, document.readableBytes());
        return response;
    }
}
