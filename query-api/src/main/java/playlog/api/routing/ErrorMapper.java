package playlog.api.routing;

import com.datastax.oss.driver.api.core.DriverException;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.api.http.Problem;
import playlog.cassandra.select.TooManyTombstonesException;
import playlog.runtime.LogThrottle;
import reactor.netty.channel.AbortedException;

/** Maps a failure to a problem for the client, and logs it, throttled by exception class. */
final class ErrorMapper {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorMapper.class);

    /** nginx's status for a client that disconnected. It shows only in metrics. */
    static final HttpResponseStatus CLIENT_GONE = new HttpResponseStatus(499, "Client Closed Request");

    private final Map<Class<?>, LogThrottle> throttles = new ConcurrentHashMap<>();

    Problem toProblem(Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem;
        }
        if (failure instanceof AbortedException || failure instanceof IOException) {
            return new Problem(CLIENT_GONE, "The connection was closed.");
        }
        // Messages can quote what was being read, so only a failure's type and stack trace are logged.
        if (failure instanceof DriverException || failure instanceof TooManyTombstonesException) {
            if (isDue(failure)) {
                LOG.warn(
                        "Reads from Cassandra fail with {}, so requests get 503. Check Cassandra and its schema.",
                        failure.getClass().getSimpleName());
            }
            return Problem.unavailable("Cassandra cannot serve the read.");
        }
        if (isDue(failure)) {
            LOG.error("A request failed with {} at {}", failure.getClass(), List.of(failure.getStackTrace()));
        }
        return new Problem(HttpResponseStatus.INTERNAL_SERVER_ERROR, "The request failed. The API's log says where.");
    }

    private boolean isDue(Throwable failure) {
        return throttles
                .computeIfAbsent(failure.getClass(), _ -> new LogThrottle())
                .isDue();
    }
}
