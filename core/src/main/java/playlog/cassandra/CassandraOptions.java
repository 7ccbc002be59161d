package playlog.cassandra;

import static java.util.stream.Collectors.toMap;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.internal.core.config.typesafe.DefaultDriverConfigLoader;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import playlog.cassandra.wire.EncodedBatchSessionBuilder;
import playlog.cli.FailureException;
import playlog.cli.KeyStoreErrors;
import playlog.cli.KeyValueOptions;
import playlog.cli.UnreachableException;
import playlog.cli.UsageException;

/** Cassandra's connection options, and a factory for its session. */
public final class CassandraOptions {
    private static final String DRIVER = "datastax-java-driver";
    private static final String TLS = "advanced.ssl-engine-factory";
    private static final Pattern KEYSPACE = Pattern.compile("[a-z][a-z0-9_]{0,47}");
    private static final Set<String> QUORUMS = Set.of("LOCAL_QUORUM", "QUORUM", "EACH_QUORUM", "ALL");

    @Option(
            names = "--cassandra-contact-points",
            paramLabel = "HOST[:PORT],...",
            defaultValue = "127.0.0.1:9042",
            description = "Nodes to contact first.")
    private String contactPoints;

    @Option(
            names = "--cassandra-local-dc",
            paramLabel = "NAME",
            description = "The data centre to use. Unless given, that of the contact points.")
    private @Nullable String localDc;

    @Option(
            names = "--cassandra-keyspace",
            paramLabel = "NAME",
            defaultValue = "music_data",
            description = "The keyspace that holds the tables.")
    private String keyspace;

    @Option(names = "--cassandra-username", paramLabel = "NAME", description = "The role to log in as.")
    private @Nullable String username;

    @Option(
            names = "--cassandra-password",
            paramLabel = "SECRET",
            description = "The role's password. Prefer the variable: other users can see a command line.")
    private String password = "";

    @Option(
            names = "--cassandra-config",
            paramLabel = "FILE",
            description = "A configuration file for the Cassandra Java driver, such as one for TLS.")
    private @Nullable Path configFile;

    @Option(
            names = "--cassandra-setting",
            paramLabel = "KEY=VALUE",
            description = "A driver setting, such as basic.request.timeout=5s. It wins over the file.")
    private List<String> settings = new ArrayList<>();

    public String keyspace() {
        if (!KEYSPACE.matcher(keyspace).matches()) {
            throw new UsageException(
                    "--cassandra-keyspace takes up to 48 lower-case letters, digits and underscores, a letter first.");
        }
        return keyspace;
    }

    /**
     * Opens a session.
     *
     * @param tuning the caller's driver settings, which the user's override
     * @throws UnreachableException if no node answers
     */
    public KeyspaceSession connect(Map<String, Object> tuning, @Nullable MeterRegistry meters) {
        String checkedKeyspace = keyspace();
        Config config = driverConfig(tuning, meters != null);
        CqlSessionBuilder builder = new EncodedBatchSessionBuilder()
                .withConfigLoader(new DefaultDriverConfigLoader(() -> config, false))
                .withMetricRegistry(meters);
        if (localDc != null) {
            builder.withLocalDatacenter(localDc);
        }
        if ((username == null) != password.isEmpty()) {
            throw new UsageException(
                    "A Cassandra login needs both CASSANDRA_USERNAME and CASSANDRA_PASSWORD. Set the other.");
        }
        if (username != null) {
            builder.withAuthCredentials(username, password);
        }
        try {
            return new KeyspaceSession(builder.addContactPoints(addresses()).build(), checkedKeyspace);
        } catch (AllNodesFailedException e) {
            throw new CassandraErrors(contactPoints).explain(e);
        } catch (UnknownHostException e) {
            throw new CassandraErrors(contactPoints).unreachable(e);
        } catch (IllegalArgumentException | IllegalStateException | ConfigException e) {
            throw new FailureException(
                    KeyStoreErrors.problem(e)
                            .map(problem ->
                                    "Cannot open a key store for Cassandra: " + problem + ". Check " + TLS + ".")
                            .orElse("The Cassandra driver cannot start (" + FailureException.rootMessage(e)
                                    + "). Check its settings."),
                    e);
        }
    }

    Config driverConfig(Map<String, Object> tuning, boolean metered) {
        Config config;
        try {
            config = ConfigFactory.parseMap(passedSettings())
                    .withFallback(passedFile())
                    .withFallback(ConfigFactory.parseMap(tuning))
                    .withFallback(metered ? resource("driver-metrics.conf") : ConfigFactory.empty())
                    .withFallback(resource("driver.conf"))
                    .withFallback(ConfigFactory.defaultReference().getConfig(DRIVER))
                    .resolve();
        } catch (ConfigException e) {
            // The parser's own message quotes the text, which may be a password.
            String place =
                    e.origin() == null ? "--cassandra-setting" : e.origin().description();
            throw new FailureException(
                    "Cannot read the driver settings at " + place + ". Check the file and its syntax.");
        }
        if (!QUORUMS.contains(config.getString("basic.request.consistency"))) {
            throw new UsageException("The driver setting basic.request.consistency must be LOCAL_QUORUM, QUORUM, "
                    + "EACH_QUORUM or ALL: the delivery promise rests on it.");
        }
        if (!config.getString("advanced.retry-policy.class").endsWith("DefaultRetryPolicy")) {
            throw new UsageException("The driver setting advanced.retry-policy.class cannot be set: another policy "
                    + "can report a failed write as stored. Remove it.");
        }
        // Given a truststore but no class, the driver would send the password and the plays in the clear.
        return config.getObject(TLS).isEmpty()
                ? config
                : config.withFallback(ConfigFactory.parseMap(Map.of(TLS + ".class", "DefaultSslEngineFactory")));
    }

    private Map<String, String> passedSettings() {
        return KeyValueOptions.parse("--cassandra-setting", settings).entrySet().stream()
                .collect(
                        toMap(setting -> setting.getKey().replace(DRIVER + ".", ""), Map.Entry::getValue, (_, b) -> b));
    }

    private Config passedFile() {
        if (configFile == null) {
            return ConfigFactory.empty();
        }
        Config file = ConfigFactory.parseFile(
                        configFile.toFile(), ConfigParseOptions.defaults().setAllowMissing(false))
                .resolve();
        return file.hasPath(DRIVER) ? file.getConfig(DRIVER) : file;
    }

    private static Config resource(String name) {
        return ConfigFactory.parseResources(CassandraOptions.class, name);
    }

    private List<InetSocketAddress> addresses() throws UnknownHostException {
        List<InetSocketAddress> addresses = Stream.of(contactPoints.split(","))
                .map(point -> address(point.strip()))
                .filter(address -> !address.isUnresolved())
                .toList();
        if (addresses.isEmpty()) {
            throw new UnknownHostException(contactPoints);
        }
        return addresses;
    }

    private static InetSocketAddress address(String point) {
        int colon = point.lastIndexOf(':');
        try {
            return colon > point.lastIndexOf(']')
                    ? new InetSocketAddress(point.substring(0, colon), Integer.parseInt(point.substring(colon + 1)))
                    : new InetSocketAddress(point, 9042);
        } catch (IllegalArgumentException _) {
            throw new UsageException("--cassandra-contact-points takes HOST or HOST:PORT, not '" + point + "'.");
        }
    }
}
