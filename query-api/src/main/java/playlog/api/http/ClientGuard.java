package playlog.api.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;

/**
 * Watches one connection. It closes it once the client has taken nothing for too long, which covers idle connections,
 * requests that never end and readers that stop. It also explains the refusals that Reactor Netty sends without a body.
 */
public final class ClientGuard extends IdleStateHandler {
    public static final int MAX_LINE_BYTES = 16 * 1024;
    public static final int MAX_HEADER_BYTES = 16 * 1024;

    public ClientGuard(Duration timeout) {
        super(0, timeout.toMillis(), 0, MILLISECONDS);
    }

    @Override
    protected void channelIdle(ChannelHandlerContext context, IdleStateEvent event) {
        ChannelFuture unused = context.close();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
        boolean bare = message instanceof FullHttpResponse response
                && response.status().code() >= 400
                && !response.headers().contains(HttpHeaderNames.CONTENT_TYPE);
        super.write(context, bare ? explained((FullHttpResponse) message) : message, promise);
    }

    private static FullHttpResponse explained(FullHttpResponse bare) {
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
