package playlog.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import playlog.cli.DurationConverter;
import playlog.cli.UsageException;

public class LoadPlanTest {
    @ParameterizedTest
    @CsvSource({
        "--seed 1, 60000, 1000",
        "--events 500, 500, 0",
        "--rate 20, 1200, 20",
        "--duration 5s, 5000, 1000",
        "--rate 20 --duration 5s, 100, 20",
        "--events 500 --rate 20, 500, 20",
        "--events 500 --duration 5s, 500, 100",
        "--events 500 --rate 20 --duration 5s, 100, 20",
        "--ramp, 10000, 1000",
        "--ramp --max-freshness 5s, 50000, 1000",
    })
    void eventsRateAndDurationAreDerivedFromThoseGiven(String arguments, long events, long rate) {
        assertThat(plan(arguments)).extracting(LoadPlan::events, LoadPlan::rate).containsExactly(events, rate);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--events 500 --profile backfill --catalog tracks.csv --verify",
                "--rate 7 --duration 1500ms --seed -3 --read-rate 5 --max-freshness 250ms",
                "--ramp --users 9"
            })
    void thePrintedCommandGivesTheSamePlays(String arguments) {
        LoadPlan first = plan(arguments);
        LoadPlan again = plan(first.command().replace("playlog load ", ""));

        assertThat(again).usingRecursiveComparison().ignoringFields("users").isEqualTo(first);
        assertThat(again.usersFor(again.events())).isEqualTo(first.usersFor(first.events()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--events 0",
                "--rate 0",
                "--users -1",
                "--duration 0s",
                "--read-rate -1",
                "--end yesterday",
                "--end 2999-01-01T00:00:00Z",
                "--ramp --events 5",
                "--verify-only",
                "--report no/such/folder/report.html"
            })
    void wrongUsageNamesTheOption(String arguments) {
        assertThatThrownBy(() -> plan(arguments))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(arguments.split(" ", -1)[0]);
    }

    public static LoadPlan plan(String arguments) {
        var command = new LoadCommand();
        new CommandLine(command)
                .registerConverter(Duration.class, DurationConverter::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs(arguments.split(" ", -1));
        return command.plan();
    }
}
