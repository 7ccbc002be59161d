package playlog.app;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import playlog.app.dev.DevCommand;

/** The commands' options as Markdown, for docs/configuration.md. */
final class OptionTables {
    private OptionTables() {}

    static String of(CommandLine root) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        commands(root)
                .forEach(command -> command.getCommandSpec().options().stream()
                        .filter(EnvironmentOptions::isSetting)
                        .forEach(
                                option -> sections.computeIfAbsent(section(command, option), _ -> new LinkedHashMap<>())
                                        .put(option.longestName(), row(option))));
        return sections.entrySet().stream()
                .sorted(Comparator.comparing(section -> section.getKey().startsWith("`")))
                .map(section -> "\n### " + section.getKey()
                        + "\n\n| Option | Variable | Default | Meaning |\n| --- | --- | --- | --- |\n"
                        + String.join("", section.getValue().values()))
                .collect(joining());
    }

    private static Stream<CommandLine> commands(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(OptionTables::commands));
    }

    private static String section(CommandLine command, OptionSpec option) {
        String name = option.longestName();
        if (command.getCommand() instanceof DevCommand || !name.matches("--(kafka-.*|cassandra-.*|topic-prefix)")) {
            return "`" + command.getCommandSpec().qualifiedName() + "`";
        }
        return name.startsWith("--cassandra") ? "Every command that uses Cassandra" : "Every command that uses Kafka";
    }

    private static String row(OptionSpec option) {
        return Stream.of(
                        "`" + EnvironmentOptions.usage(option) + "`",
                        "`" + EnvironmentOptions.name(option) + "`",
                        option.defaultValue() == null ? "" : "`" + option.defaultValue() + "`",
                        String.join(" ", option.description()))
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"));
    }
}
