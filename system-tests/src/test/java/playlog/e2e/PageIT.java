package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import playlog.fixture.Browser;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;
import playlog.model.Album;
import playlog.model.Delete;
import playlog.model.Performer;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;
import playlog.model.User;

class PageIT {
    private static final Instant NOON = Instant.parse("2020-09-15T12:00:00Z");
    private static final String BAND = "Ånd/Or + Sons & Co?";
    private static final String HISTORY = ".columns > :first-child .title";

    private static Browser browser;
    private static Deployment deployment;

    private final UUID user = UUID.randomUUID();

    @BeforeAll
    static void start() {
        browser = new Browser();
        deployment = Deployment.shared();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void nothingWentWrongInTheBrowser() {
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void walksFromAListenerThroughTheCatalog() {
        deployment.store(
                new User(user, "Joe"),
                play(0, "Low Tide"),
                new Performer(BAND, Performer.BAND, "Norway", null, null, 1994),
                new Album("Harbour #1", 1999, BAND, "Sea Shanty"),
                new Album("Late Ferry", 2004, BAND, "Sea Shanty"),
                new Track("Harbour #1", 1999, 2, "High Tide", 185),
                new Track("Harbour #1", 1999, 1, "Low Tide", 200),
                new Track("Late Ferry", 2004, 7, "High Tide", 190));
        browser.open(deployment.api().url());

        browser.submit("q", user.toString());
        browser.sees("h1", "Joe");
        browser.sees(".top .title", BAND, "Harbour #1", "Low Tide");

        browser.follow(BAND);
        browser.sees("hgroup > :last-child", "band · Norway · founded 1994");
        browser.sees(".title", "Late Ferry", "Harbour #1");

        browser.follow("Harbour #1");
        browser.sees(".title", "Low Tide", "High Tide");
        browser.sees(".aside", "3:20", "3:05");

        browser.follow("High Tide");
        browser.sees(".detail", "Late Ferry · 2004 · track 7", "Harbour #1 · 1999 · track 2");

        browser.follow("Late Ferry");
        browser.follow("Sea Shanty");
        browser.sees("h1", "Sea Shanty");
        browser.sees(".title", "Late Ferry", "Harbour #1");

        browser.submit("q", "Late Ferry");
        browser.sees("h2", "Albums with this title");
        browser.submit("q", "Late Ferry 2004");
        browser.sees("h2", "Albums with this title from 2004");
        browser.submit("q", "Late Ferry 2005");
        browser.sees("main > .note", "Nothing has this name. Type it in full, with its capitals and accents.");
    }

    @Test
    void showsPlaysAsTheyArriveAndMarkupAsText() {
        String markup = "<img src=x onerror=alert(1)><b>Bold</b> &amp;";
        openHistory(deployment.api());
        browser.sees(
                ".card > .note:not([hidden], :empty)",
                "No plays yet. They appear here as they arrive.",
                "Nothing was played in this month.");

        deployment.store(play(0, markup));

        browser.sees(HISTORY, markup);
        browser.sees(".totals > :first-child", "1 play");
        browser.follow(markup);
        browser.sees("h1", markup);
        browser.sees("main img, main b");
    }

    @Test
    void keepsOlderPagesWhileTheHistoryChanges() {
        deployment.store(
                IntStream.range(0, 60).mapToObj(i -> play(i, "Song " + i)).toList());
        openHistory(deployment.api());
        browser.sees(HISTORY, songsDown(59, 10));

        browser.press(".card > button");
        browser.sees(HISTORY, songsDown(59, 0));

        deployment.store(new Delete(play(59, "Song 59")), play(60, "Song 59"), play(61, "Song 60"));
        browser.sees(HISTORY, songsDown(60, 0));
        browser.sees(".card > button:not([hidden])");
    }

    @Test
    void stepsThroughMonthsOnAPhone() {
        String longTitle = "W".repeat(300);
        deployment.store(play(0, "September"), play(-20 * 24 * 60, longTitle));
        browser.shrinkToPhone();
        openHistory(deployment.api());
        browser.sees(HISTORY, "September", longTitle);

        browser.press("[aria-label='Previous month']");

        browser.sees(HISTORY, longTitle);
        assertThat(browser.run(
                        "return [...document.querySelectorAll('.chart span')].findIndex(day => !day.className) + 1"))
                .isEqualTo(26L);
        assertThat(browser.run("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void asksForATokenUntilItIsRightAndSaysWhenTheApiIsGone() {
        String token = UUID.randomUUID().toString();
        deployment.store(play(0, "Private"));
        try (RunningService api =
                deployment.serve(Map.of("PLAYLOG_API_TOKEN", token)).awaitReady()) {
            openHistory(api);
            browser.sees("h1", "A token is needed");

            browser.submit("token", "wrong");
            browser.sees("[role=alert]", "That token was refused.");

            browser.submit("token", token);
            browser.sees(HISTORY, "Private");
        }
        browser.sees("[role=alert]", "The API does not answer. Trying again.");
        browser.follow("Private");
        browser.sees("main button", "Try again");
        assertThat(browser.errors()).allMatch(error -> error.contains("net::ERR_"));
    }

    private void openHistory(RunningService api) {
        browser.open(api.url() + "/#/users/" + user);
    }

    private Play play(int minutes, String title) {
        return new Play(user, new PlayKey(NOON.plusSeconds(minutes * 60L), title, BAND, "Harbour #1", 1999, 1))
                .withLength(200);
    }

    private static String[] songsDown(int first, int last) {
        return IntStream.iterate(first, i -> i >= last, i -> i - 1)
                .mapToObj(i -> "Song " + i)
                .toArray(String[]::new);
    }
}
