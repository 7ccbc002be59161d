package playlog.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Settings passed through to a client library as KEY=VALUE. */
public final class KeyValueOptions {
    private KeyValueOptions() {}

    /** Each of the option's values may hold several settings, one a line, which is how a variable gives several. */
    public static Map<String, String> parse(String option, List<String> values) {
        Map<String, String> settings = new LinkedHashMap<>();
        values.stream().flatMap(String::lines).filter(line -> !line.isBlank()).forEach(line -> {
            int equals = line.indexOf('=');
            if (equals < 1) {
                // The line may hold a password, so it is not quoted.
                throw new UsageException(option + " takes KEY=VALUE.");
            }
            settings.put(
                    line.substring(0, equals).strip(),
                    line.substring(equals + 1).strip());
        });
        return settings;
    }
}
