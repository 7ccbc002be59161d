package playlog.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Metadata;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import playlog.cassandra.KeyspaceSession;

/** A session that logs the statements it has run, and holds or refuses the ones a test picks. */
final class FakeCassandra {
    private static final Pattern TABLE = Pattern.compile("music\\.(\\w+)");

    /** Each statement that succeeded: its verb, its table, and its values as far as they are text. */
    final List<String> log = Collections.synchronizedList(new ArrayList<>());

    /** A request with a statement that starts with this waits for {@link #unblock}. */
    volatile String blocked = "none";

    /** The failure of a request with the given statement, or null. */
    volatile Function<String, RuntimeException> failure = _ -> null;

    /** What a read of each table returns: values by column index. */
    volatile Map<String, List<List<Object>>> rows = Map.of();

    private final CompletableFuture<Void> unblocked = new CompletableFuture<>();
    private final List<String> prepared = new CopyOnWriteArrayList<>();

    @SuppressWarnings("FutureReturnValueIgnored")
    KeyspaceSession session() {
        Metadata metadata = fake(Metadata.class, Map.of("getTokenMap", _ -> Optional.empty()));
        return new KeyspaceSession(
                fake(
                        CqlSession.class,
                        Map.of(
                                "prepare",
                                        arguments -> prepare(
                                                arguments[0] instanceof SimpleStatement simple
                                                        ? simple.getQuery()
                                                        : (String) arguments[0]),
                                "executeAsync", arguments -> execute(arguments[0]),
                                "getMetadata", none -> metadata,
                                "isClosed", _ -> false)),
                "music");
    }

    void unblock() {
        unblocked.complete(null);
    }

    List<String> ran(String prefix) {
        return List.copyOf(log).stream()
                .filter(statement -> statement.startsWith(prefix))
                .toList();
    }

    private PreparedStatement prepare(String cql) {
        int id = prepared.size();
        prepared.add(cql.strip().split(" ", 2)[0] + " "
                + TABLE.matcher(cql).results().findFirst().orElseThrow().group(1));
        int markers = (int) cql.chars().filter(c -> c == '?').count();
        PreparedStatement[] self = new PreparedStatement[1];
        self[0] = fake(
                PreparedStatement.class,
                Map.of(
                        "getId", none -> ByteBuffer.allocate(Integer.BYTES).putInt(0, id),
                        "getVariableDefinitions", _ -> fake(ColumnDefinitions.class, Map.of("size", _ -> markers)),
                        "bind", arguments -> bind(self[0], (Object[]) arguments[0])));
        return self[0];
    }

    private static BoundStatement bind(PreparedStatement statement, Object[] values) {
        List<ByteBuffer> texts = Stream.of(values)
                .map(value -> UTF_8.encode(String.valueOf(value)))
                .toList();
        return fake(
                BoundStatement.class,
                Map.of(
                        "getPreparedStatement", none -> statement,
                        "getValues", none -> texts,
                        "getRoutingKey", _ -> texts.get(0),
                        "setPageSize", _ -> bind(statement, values)));
    }

    private CompletionStage<AsyncResultSet> execute(Object request) {
        List<String> statements = request instanceof BatchStatement batch
                ? decode(batch)
                : List.of(prepared.get(((BoundStatement) request)
                        .getPreparedStatement()
                        .getId()
                        .getInt(0)));
        boolean waits = statements.stream().anyMatch(statement -> statement.startsWith(blocked));
        return (waits ? unblocked : CompletableFuture.completedFuture(null)).thenApply(_ -> {
            statements.stream().map(failure).filter(Objects::nonNull).forEach(refusal -> {
                throw refusal;
            });
            log.addAll(statements);
            List<List<Object>> found = rows.getOrDefault(statements.getFirst().replace("SELECT ", ""), List.of());
            return fake(
                    AsyncResultSet.class,
                    Map.of(
                            "hasMorePages",
                            _ -> false,
                            "remaining",
                            _ -> found.size(),
                            "currentPage",
                            _ -> found.stream().map(FakeCassandra::row).toList()));
        });
    }

    /** Reads the native protocol's form of a batch's statements. */
    private List<String> decode(BatchStatement batch) {
        List<Object> parts = ((SimpleStatement) batch.iterator().next()).getPositionalValues();
        List<String> statements = new ArrayList<>();
        for (Object part : parts.subList(1, parts.size())) {
            ByteBuffer wire = ((ByteBuffer) part).duplicate();
            while (wire.hasRemaining()) {
                var statement = new StringBuilder(
                        prepared.get(wire.position(wire.position() + 3).getInt()));
                for (int values = wire.getShort(); values > 0; values--) {
                    byte[] value = new byte[Math.max(0, wire.getInt())];
                    wire.get(value);
                    statement.append(" ").append(new String(value, UTF_8));
                }
                statements.add(statement.toString());
            }
        }
        return statements;
    }

    private static Row row(List<Object> values) {
        Function<Object[], Object> column = arguments -> values.get((int) arguments[0]);
        return fake(
                Row.class,
                Map.of(
                        "getString",
                        column,
                        "getLong",
                        column,
                        "get",
                        column,
                        "protocolVersion",
                        _ -> ProtocolVersion.DEFAULT,
                        "getBytesUnsafe",
                        arguments -> CodecRegistry.DEFAULT
                                .codecFor(column.apply(arguments))
                                .encode(column.apply(arguments), ProtocolVersion.DEFAULT)));
    }

    private static <T> T fake(Class<T> type, Map<String, Function<Object[], Object>> methods) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, arguments) -> methods.get(method.getName()).apply(arguments)));
    }
}
