package playlog.app;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives every option an environment variable, named after it, and shows both in the help. */
public final class EnvironmentOptions {
    /** These go by the names that other Kafka and Cassandra tools use. */
    private static final Set<String> UNPREFIXED = Set.of(
            "KAFKA_BOOTSTRAP_SERVERS",
            "KAFKA_GROUP_ID",
            "CASSANDRA_CONTACT_POINTS",
            "CASSANDRA_LOCAL_DC",
            "CASSANDRA_KEYSPACE",
            "CASSANDRA_USERNAME",
            "CASSANDRA_PASSWORD",
            "SCHEMA_REGISTRY_USERNAME",
            "SCHEMA_REGISTRY_PASSWORD",
            "SCHEMA_REGISTRY_TOKEN",
            "SCHEMA_REGISTRY_CA");

    /** Kubernetes, for each Service, and Docker, for each link, set NAME_PORT to this. */
    private static final Pattern LINK = Pattern.compile("(tcp|udp|sctp)://\\S+:\\d+");

    private EnvironmentOptions() {}

    /** Fills in options that commands share, from the variables alone. */
    public static <T> T read(T options, Map<String, String> environment) {
        CommandLine command = new CommandLine(CommandSpec.create()).addMixin("options", options);
        bind(command, environment);
        command.parseArgs();
        return options;
    }

    static void bind(CommandLine root, Map<String, String> environment) {
        root.setDefaultValueProvider(argument ->
                argument instanceof OptionSpec option && isSetting(option) ? value(name(option), environment) : null);
        // Otherwise picocli would rewrite a password that holds "${" or "$$".
        root.setInterpolateVariables(false);
        root.getHelpSectionMap()
                .put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST, EnvironmentOptions::optionList);
        root.setHelpSectionMap(root.getHelpSectionMap());
    }

    static boolean isSetting(OptionSpec option) {
        return !option.usageHelp() && !option.versionHelp() && !option.hidden();
    }

    /** An option that commands share is PLAYLOG_OPTION; a command's own is PLAYLOG_COMMAND_OPTION. */
    static String name(OptionSpec option) {
        String name = upperSnake(option.longestName().substring(2));
        if (UNPREFIXED.contains(name)) {
            return name;
        }
        if (name.equals("SCHEMA_REGISTRY")) {
            return "SCHEMA_REGISTRY_URL";
        }
        CommandSpec command = option.command();
        boolean own = option.userObject() instanceof java.lang.reflect.Member member
                && member.getDeclaringClass().isInstance(command.userObject());
        return (own ? upperSnake(command.qualifiedName()) : "PLAYLOG") + "_" + name;
    }

    static String usage(OptionSpec option) {
        return option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    }

    private static @Nullable String value(String name, Map<String, String> environment) {
        String value = environment.getOrDefault(name, "");
        boolean injected = name.endsWith("_PORT") && LINK.matcher(value).matches();
        return value.isEmpty() || injected ? null : value;
    }

    /** Shows the declared default and never the variable's value, which may be a secret. */
    private static String optionList(CommandLine.Help help) {
        StringBuilder list = new StringBuilder();
        for (OptionSpec option : help.commandSpec().options()) {
            if (option.hidden()) {
                continue;
            }
            list.append("  ").append(usage(option));
            if (isSetting(option)) {
                list.append("  [").append(name(option));
                list.append(option.defaultValue() == null ? "" : ", default " + option.defaultValue())
                        .append("]");
            }
            list.append("\n      ")
                    .append(String.join("\n      ", option.description()))
                    .append("\n");
        }
        return list.toString();
    }

    private static String upperSnake(String words) {
        return words.toUpperCase(Locale.ROOT).replaceAll("[- ]", "_");
    }
}
