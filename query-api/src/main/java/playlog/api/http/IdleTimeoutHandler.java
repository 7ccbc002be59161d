package playlog.api.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;

/**
 * Closes a connection on which no write has completed within the timeout. That covers idle connections, requests that
 * never end and clients that stop reading.
 */
public final class IdleTimeoutHandler extends IdleStateHandler {
    public IdleTimeoutHandler(Duration timeout) {
        super(0, timeout.toMillis(), 0, MILLISECONDS);
    }

    @Override
    protected void channelIdle(ChannelHandlerContext context, IdleStateEvent event) {
        var _ = context.close();
    }
}
