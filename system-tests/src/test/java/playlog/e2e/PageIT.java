package playlog.e2e;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.User;

/** A listener's page. */
class PageIT extends PageTestBase {
    private static final String DAYS = "#plays h3";
    private static final String BARS = "[...document.querySelectorAll('a.bar')].map(bar => bar.ariaLabel)";

    @Test
    void showsPlaysAsTheyArriveAndMarkupAsText() {
        String markup = "<img src=x onerror=alert(1)><b>Bold</b> &amp;";
        openListener("");
        browser.sees(NOTES, "No plays yet. They appear here as they arrive.");

        deployment.store(play(0, markup));

        browser.sees(PLAYS, markup);
        browser.sees(TOTAL, "1 play");
        browser.follow(markup);
        browser.sees("h1", markup);
        browser.sees("main img, main b");
    }

    @Test
    void anErasedListenerLeavesNothingOnThePageOrItsTab() {
        deployment.store(new User(user, "Joe"), play(0, "Low Tide"));
        openListener("");
        browser.finds("document.title", "Joe · Playlog");

        deployment.store(new Erase(user));

        browser.finds("document.title", "No profile · Playlog");
        browser.finds("/Joe|Low Tide|Harbour #1/.test(document.body.textContent)", false);
    }

    @Test
    void followsChangesBelowTheFirstRows() {
        storeSongs(60);
        openListener("");
        browser.sees(PLAYS, songsDown(59, 10));

        deployment.store(new Delete(play(0, "Song 0")));
        browser.sees(TOTAL, "59 plays");

        browser.press("#plays > button");
        browser.sees(PLAYS, songsDown(59, 1));
        deployment.store(play(-1, "Song 0"), play(60, "Song 60"));
        browser.sees(PLAYS, songsDown(60, 0));
        browser.sees(TOTAL, "61 plays");
        browser.sees("#plays > button:not([hidden])");
    }

    @Test
    void headingsBarsAndRowsShareOneNamedZone() {
        deployment.store(play("2024-12-01T07:59:00Z", "First"), play("2025-01-01T07:59:00Z", "Last"));
        browser.moveTo("America/Los_Angeles");

        openListener("?month=2024-12");
        browser.sees(".zone summary", "Times in America/Los_Angeles");
        browser.sees(PLAYS, "Last");
        browser.sees(DAYS + ", #plays time", "Tuesday, 31 December 2024", "23:59");
        browser.finds(BARS, List.of("Tuesday, 31 December 2024: 1 play"));

        browser.press(".zone summary");
        browser.choose("tz", "Asia/Tokyo");
        browser.sees(".zone summary", "Times in Asia/Tokyo");
        browser.sees(DAYS + ", #plays time", "Sunday, 1 December 2024", "16:59");
        browser.finds(BARS, List.of("Sunday, 1 December 2024: 1 play"));

        browser.press("#previous");
        browser.sees(NOTES, "No plays in November 2024.");
    }

    @Test
    void shortPlaysAreMarkedAndSaidToBeLeftOutOfTheTopLists() {
        deployment.store(
                play(0, "Whole").withPlayedMs(30_000),
                play(1, "Skipped").withPlayedMs(29_999),
                play(2, "Jingle").withLength(8),
                new Play(user, new PlayKey(NOON.plusSeconds(180), "Other", "Zed", "", 0, 0)));
        openListener("");
        browser.sees(".scope", "September 2020. These lists leave out 2 plays under 30 s, marked “short”.");

        browser.press(".top a[href*='Sons'][href^='#/users']");

        browser.sees(".filter span", "Only plays by " + BAND);
        browser.sees(TOTAL, "3 plays");
        browser.sees(PLAYS + ", .short", "Jingle", "short: 8 s", "Skipped", "short: 29 s", "Whole");
    }

    @Test
    void reachesAnyDateByThePickerOrByTheBars() {
        deployment.store(
                play(0, "Latest"), play("2018-03-04T10:00:00Z", "Morning"), play("2018-03-04T20:00:00Z", "Evening"));
        openListener("");
        browser.sees(PERIOD, "September 2020");

        browser.choose("date", "2018-03-04");
        browser.sees(PLAYS, "Evening", "Morning");
        browser.press("#order");
        browser.sees(PLAYS, "Morning", "Evening");

        browser.follow("All time");
        browser.finds(BARS, List.of("2018: 2 plays", "2020: 1 play"));
        browser.press("a.bar");
        browser.finds(BARS, List.of("March 2018: 2 plays"));
        browser.press("a.bar");
        browser.finds(BARS, List.of("Sunday, 4 March 2018: 2 plays"));
        browser.press("a.bar");
        browser.sees(PERIOD, "Sunday, 4 March 2018");
        browser.sees(".bar:has(.count:not(:empty)) .label", "10", "20");
    }

    @Test
    void backReturnsToTheSameRowOfALongerList() {
        storeSongs(60);
        openListener("");
        browser.press("#plays > button");
        browser.sees(PLAYS, songsDown(59, 0));
        String link = "#plays a[href$='Song+3']";
        browser.run("document.querySelector(arguments[0]).focus()", link);
        Object scrolled = requireNonNull(browser.run("return scrollY"));
        browser.keys(Keys.ENTER);
        browser.sees("h1", "Song 3");

        browser.back();

        browser.sees(":focus", "Song 3");
        browser.sees(PLAYS, songsDown(59, 0));
        browser.finds("scrollY > 2000 && scrollY", scrolled);
    }

    @Test
    void theShelfHasWhatIsPlayingAndEachRecentAlbumOnceAndTodayIsDated() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        deployment.store(
                play(0, "Old"),
                new Play(user, new PlayKey(NOON.plusSeconds(60), "Between", BAND, "Late Ferry", 2004, 1)),
                play(now, "Running").withLength(3600));

        openListener("");

        browser.sees(".shelf b", "Running", "Harbour #1", "Late Ferry");
        browser.sees(".playing small", "Playing now");
        var date = DateTimeFormatter.ofPattern("EEEE, d MMMM uuuu", Locale.UK).withZone(ZoneOffset.UTC);
        browser.sees(DAYS, date.format(now), date.format(NOON));
    }

    @Test
    void theKeyboardReachesTheControlsFirstAndKeepsItsPlace() {
        storeSongs(60);
        deployment.store(play("2020-07-01T00:00:00Z", "Early"), play("2020-07-31T00:00:00Z", "Late"));
        openListener("");
        browser.sees("main:focus " + PERIOD, "September 2020");

        assertThat(browser.tabTo("[aria-label='Previous month']")).isEqualTo(3);
        browser.keys(Keys.ENTER);
        browser.sees(PERIOD, "August 2020");
        browser.keys(Keys.ENTER);
        browser.sees(PERIOD, "July 2020");

        browser.sees(TOTAL, "2 plays");
        browser.tabTo(".bar");
        browser.keys(Keys.ARROW_RIGHT, Keys.ENTER);
        browser.sees(PLAYS, "Late");

        browser.tabTo(".skip");
        browser.keys(Keys.ENTER);
        assertThat(browser.tabTo(PLAYS + " a")).isEqualTo(2);
    }

    @Test
    void aPhoneShowsCountsAndTheFirstPlayWithoutScrolling() {
        String longTitle = "W".repeat(300);
        deployment.store(new User(user, "Joe"), play(0, "September"), play(-1, longTitle));
        browser.shrinkToPhone();

        openListener("");

        browser.sees(".shelf b", "Harbour #1");
        browser.finds("document.querySelector('a.bar').innerText.trim().split(/\\s+/)[0]", "2");
        browser.finds("document.querySelector('" + PLAYS + "').getBoundingClientRect().bottom < innerHeight", true);
        browser.press(".top summary");
        browser.finds("document.querySelector('.top .row').checkVisibility()", true);
        browser.finds("document.documentElement.scrollWidth <= innerWidth", true);
    }

    @Test
    void listeningTimeHasAUnitThatFitsIt() {
        String time = ".totals > :not(:first-child, .distinct)";
        deployment.store(
                play("2020-01-01T00:00:00Z", "Hour").withPlayedMs(3_610_000),
                play("2020-01-02T00:00:00Z", "Minutes"),
                play("2020-01-03T00:00:00Z", "Unknown").withLength(null));

        openListener("?day=2020-01-01");
        browser.sees(time, "1 hour");
        browser.press("#next");
        browser.sees(time, "3 minutes");
        browser.press("#next");
        browser.sees(PLAYS + ", " + TOTAL, "1 play", "Unknown");
        browser.sees(time);
    }

    @Test
    void aFailedSummaryLeavesThePlaysAndComesBack() {
        deployment.store(play(0, "Low Tide"));
        browser.failRequests("*/v1/*/summary*");

        openListener("");
        browser.sees(PLAYS, "Low Tide");
        browser.sees(".overview [role=alert]", "The API does not answer. Trying again.");

        browser.failRequests();
        browser.sees(TOTAL, "1 play");
        browser.sees(NOTES);
    }

    @Test
    void aHangingRequestIsAnnouncedAndThenGivenUp() {
        deployment.store(play(0, "Before"));
        openListener("");
        browser.sees(PLAYS, "Before");
        // Saves the test most of the real timeout.
        browser.run("const real = AbortSignal.timeout; AbortSignal.timeout = ms => real.call(AbortSignal, ms / 5)");

        browser.holdRequests("*/v1/*/plays*");
        deployment.store(play(1, "After"));
        browser.sees("#waiting", "Waiting for the API…");
        browser.sees("#plays [role=alert]", "The API did not answer within 10 s. Trying again.");

        browser.releaseRequests();
        browser.sees(PLAYS, "After", "Before");
        browser.sees(NOTES + ", #waiting:not(:empty)");
    }

    @Test
    void aWrongAddressSaysWhatIsWrong() {
        openListener("?day=2021-02-30");
        browser.sees(NOTES, "There is no day “2021-02-30”.");

        browser.open(deployment.api().url() + "/#/nowhere");
        browser.sees(NOTES, "There is no page at this address.");
    }

    private void storeSongs(int count) {
        deployment.store(
                IntStream.range(0, count).mapToObj(i -> play(i, "Song " + i)).toList());
    }

    private static String[] songsDown(int first, int last) {
        return IntStream.iterate(first, i -> i >= last, i -> i - 1)
                .mapToObj(i -> "Song " + i)
                .toArray(String[]::new);
    }
}
