package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import playlog.fixture.Browser;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.model.Play;
import playlog.model.PlayKey;

/** The shared browser and deployment, and a listener for each test of the page. */
abstract class PageTestBase {
    static final Instant NOON = Instant.parse("2020-09-15T12:00:00Z");
    static final String BAND = "Ånd/Or + Sons & Co?";

    static final String PLAYS = "#plays .title";
    static final String PERIOD = ".steps h2";
    static final String TOTAL = ".totals > :first-child";
    static final String NOTES = "main .note:not(:empty)";

    final Browser browser = Browser.shared();
    final Deployment deployment = Deployment.shared();
    final UUID user = UUID.randomUUID();

    @AfterEach
    void nothingWentWrongInTheBrowser() {
        assertThat(browser.reset()).isEmpty();
    }

    void openListener(RunningService api, String query) {
        browser.open(api.url() + "/#/users/" + user + query);
    }

    void openListener(String query) {
        openListener(deployment.api(), query);
    }

    Play play(int minutesAfterNoon, String title) {
        return play(NOON.plusSeconds(minutesAfterNoon * 60L), title);
    }

    Play play(String timestamp, String title) {
        return play(Instant.parse(timestamp), title);
    }

    Play play(Instant timestamp, String title) {
        return new Play(user, new PlayKey(timestamp, title, BAND, "Harbour #1", 1999, 1)).withLength(200);
    }
}
