package playlog.api.routing;

import java.util.List;
import java.util.function.BiFunction;
import reactor.core.publisher.Mono;

/**
 * A path that reads data. Routes exist before Cassandra is reachable, so a handler is a method of an {@code H} that is
 * supplied later, through {@link Router#bind}.
 *
 * @param template the path, with {@code {id}} for a user's id; also the route's label in metrics
 * @param parameters the query parameters it accepts
 */
public record Route<H>(String template, List<String> parameters, BiFunction<H, ApiRequest, Mono<Void>> handler) {}
