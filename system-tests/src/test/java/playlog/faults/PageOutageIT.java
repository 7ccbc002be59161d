package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import playlog.fixture.Browser;
import playlog.fixture.ChildProcess;

/** The page, open while its Cassandra is frozen. A freeze needs no second start of the server. */
@EnabledIfSystemProperty(named = "faults", matches = "short|long")
class PageOutageIT {
    private static final String PLAYS = "#plays .title";

    private final Browser browser = Browser.shared();
    private final UUID user = UUID.randomUUID();

    @Test
    void keepsItsRowsNamesTheCauseAndRecoversByItself() {
        try (var tables = new ApiTables()) {
            tables.insert(user, 1, n -> "Track " + n);
            browser.open(tables.deployment.api().url() + "/#/users/" + user);
            browser.sees(PLAYS, "Track 0");

            ChildProcess.signal(tables.cassandra.process(), "STOP");
            browser.finds(
                    "/Cassandra.* Trying again/.test(document.querySelector('#plays [role=alert]').textContent)", true);
            browser.sees(PLAYS, "Track 0");

            ChildProcess.signal(tables.cassandra.process(), "CONT");
            tables.insert(user, 2, n -> "Track " + n);
            browser.sees(PLAYS, "Track 1", "Track 0");
            browser.sees(".totals > :first-child, .note:not(:empty), #waiting:not(:empty)", "2 plays");

            // This catalog has never been filled.
            browser.submit("q", "Anything");
            browser.finds("/catalog seems to be empty/.test(document.querySelector('main').textContent)", true);
            assertThat(browser.errors()).allMatch(error -> error.contains("status of 503"));
        } finally {
            browser.reset();
        }
    }
}
