package playlog.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class PlaylogTest {
    private final StringWriter output = new StringWriter();

    @Test
    void anOptionWinsOverItsVariableAndTheVariableOverTheDefault() {
        assertThat(run(
                        Map.of("CASSANDRA_KEYSPACE", "from_variable", "PLAYLOG_SCHEMA_REPLICATION", "a:3,b:2"),
                        "schema",
                        "--print"))
                .isZero();
        assertThat(run(
                        Map.of("CASSANDRA_KEYSPACE", "unused"),
                        "schema",
                        "--print",
                        "--replication=a:1",
                        "--cassandra-keyspace=from_option"))
                .isZero();
        assertThat(run(Map.of(), "schema", "--print", "--replication=a:1")).isZero();

        assertThat(output.toString())
                .contains("from_variable.users", "'a': 3, 'b': 2", "from_option.users", "music_data.users")
                .doesNotContain("unused");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            frobnicate                                                                      | Unknown argument: frobnicate
            schema --cassandra-pasword=hunter2                                              | Unknown argument: --cassandra-pasword.
            schema --replication=three                                                      | --replication takes DC:N
            schema --topic-retention=0s                                                     | above 0
            schema --cassandra-keyspace=a;b                                                 | --cassandra-keyspace takes
            schema --cassandra-setting=basic.request.consistency=ONE                        | basic.request.consistency must be
            ingest --retention=soon                                                         | is not a duration
            ingest --max-requests=0                                                         | --max-requests must be
            dead-letters                                                                    | Missing required subcommand
            dead-letters list --kafka-property=enable.auto.commit=true                      | enable.auto.commit cannot be set
            """)
    void wrongUsageIsOneLineAndStatus2(String arguments, String message) {
        assertThat(run(Map.of(), arguments.split(" ", -1))).isEqualTo(2);

        assertThat(output.toString().lines())
                .singleElement()
                .asString()
                .contains(message)
                .doesNotContain("hunter2");
    }

    /** What Kubernetes sets for a Service, and Docker for a link, of every name that could meet an option's variable. */
    @Test
    void variablesThatDescribeAnotherContainerSetNoOption() {
        Map<String, String> injected = Map.of(
                "_PORT", "tcp://10.0.0.1:8081",
                "_SERVICE_HOST", "10.0.0.1",
                "_SERVICE_PORT", "8081",
                "_ADDR", "10.0.0.1",
                "_PROTO", "tcp",
                "_NAME", "/web/playlog");
        Map<String, String> environment = new HashMap<>();
        settings(Playlog.commandLine(Map.of()))
                .map(EnvironmentOptions::name)
                .forEach(name -> injected.forEach((suffix, value) -> {
                    if (name.endsWith(suffix)) {
                        environment.put(name, value);
                    }
                }));

        assertThat(environment).containsKeys("PLAYLOG_INGEST_PORT", "PLAYLOG_SERVE_PORT", "PLAYLOG_DEV_API_PORT");
        assertThat(settings(Playlog.commandLine(environment)).map(OptionSpec::defaultValueString))
                .containsExactlyElementsOf(settings(Playlog.commandLine(Map.of()))
                        .map(OptionSpec::defaultValueString)
                        .toList());
        assertThat(run(Map.of("PLAYLOG_INGEST_PORT", "http"), "ingest")).isEqualTo(2);
    }

    /** Run with {@code -Dupdate.docs} to rewrite the page from the options. */
    @Test
    void theConfigurationPageListsEveryOptionAsDeclared() throws IOException {
        Path page = Path.of("../docs/configuration.md");
        String text = Files.readString(page);
        String expected = text.substring(0, text.indexOf("\n## Options")) + "\n## Options\n"
                + OptionTables.of(Playlog.commandLine(Map.of()));
        if (System.getProperty("update.docs") != null) {
            Files.writeString(page, expected);
        }

        assertThat(page).hasContent(expected);
    }

    private static Stream<OptionSpec> settings(CommandLine command) {
        return Stream.concat(
                command.getCommandSpec().options().stream().filter(EnvironmentOptions::isSetting),
                command.getSubcommands().values().stream().flatMap(PlaylogTest::settings));
    }

    private int run(Map<String, String> environment, String... arguments) {
        var writer = new PrintWriter(output, true);
        return Playlog.commandLine(environment).setOut(writer).setErr(writer).execute(arguments);
    }
}
