package playlog.e2e;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import playlog.fixture.Deployment;
import playlog.model.Album;
import playlog.model.Performer;
import playlog.model.Track;
import playlog.model.User;

/** The page's search and its views of the catalog. */
class PageSearchIT extends PageTestBase {
    private static final String CARDS = "main h2";

    @BeforeAll
    static void storeCatalog() {
        Deployment.shared()
                .store(
                        new Performer(BAND, Performer.BAND, "Norway", null, null, 1994),
                        new Album("Harbour #1", 1999, BAND, "Sea Shanty"),
                        new Album("Late Ferry", 2004, BAND, "Sea Shanty"),
                        new Album("The Far Side Of The Quay", 2010, "The Bollards", "Reel"),
                        new Track("Harbour #1", 1999, 2, "High Tide", 185),
                        new Track("Harbour #1", 1999, 1, "Low Tide", 200),
                        new Track("Late Ferry", 2004, 7, "High Tide", 190),
                        new Track("The Far Side Of The Quay", 2010, 3, "high tide!", 201));
    }

    @BeforeEach
    void openHome() {
        browser.open(deployment.api().url());
        browser.sees(CARDS, "What to search for");
    }

    @Test
    void walksFromAListenerThroughTheCatalog() {
        deployment.store(new User(user, "Joe"), play(0, "Low Tide"));

        browser.submit("q", user.toString());
        browser.sees("h1", "Joe");
        browser.sees(".top .title", BAND, "Harbour #1", "Low Tide");

        browser.follow(BAND);
        browser.sees(".facts", "band · Norway · founded 1994");
        browser.sees(".title", "Late Ferry", "Harbour #1");

        browser.follow("Harbour #1");
        browser.sees(".title", "Low Tide", "High Tide");
        browser.sees(".aside", "3:20", "3:05");

        browser.follow("High Tide");
        browser.sees(".facts", "also spelled “high tide!”");
        browser.sees(".title", "high tide!", "High Tide", "High Tide");

        browser.follow("Late Ferry");
        browser.follow("Sea Shanty");
        browser.sees("h1", "Sea Shanty");
        browser.sees(".title", "Late Ferry", "Harbour #1");
    }

    @Test
    void findsNamesAsPeopleTypeThem() {
        browser.submit("q", "far side of the quay");
        browser.sees(CARDS + ", .title", "Albums with this title", "The Far Side Of The Quay");
        browser.submit("q", "sea shanty");
        browser.sees(CARDS + ", .title", "Genre", "Sea Shanty");
        browser.submit("q", "and or and sons and co");
        browser.sees(CARDS + ", .title", "Performer", BAND);
        browser.submit("q", "late ferry 2004");
        browser.sees(CARDS + ", .title", "Albums with this title from 2004", "Late Ferry");

        browser.submit("q", "Bollards");
        browser.follow("The Bollards");
        browser.sees(".facts, .title", "", "The Far Side Of The Quay");
    }

    @Test
    void listsTheTracksOfEverySpellingWithTheirPerformers() {
        browser.submit("q", "High tide");

        browser.sees(
                ".detail",
                "The Bollards · The Far Side Of The Quay · 2010 · track 3",
                BAND + " · Late Ferry · 2004 · track 7",
                BAND + " · Harbour #1 · 1999 · track 2");
    }

    @Test
    void searchesWhileTypingAsOneStepOfTheHistory() {
        browser.run("document.querySelector('[name=q]').focus()");

        browser.keys("high ti");
        browser.sees(".title, .detail", "High Tide", BAND + ", The Bollards");
        browser.keys("de");
        browser.sees(CARDS, "Tracks with this title");

        browser.back();
        browser.sees(CARDS, "What to search for");
    }

    @Test
    void theHintFitsWhyNothingWasFound() {
        browser.submit("q", user.toString().substring(0, 30));
        browser.sees(NOTES, "That is not a whole listener id. A UUID has 36 characters.");
        browser.submit("q", "Quay");
        browser.sees(
                NOTES,
                "No name begins like that. Type a name from its first word. A listener is found by id, not by name.");
        browser.submit("q", "Late Ferry 2005");
        browser.sees(NOTES, "No name begins with all of that. Some begin with Late Ferry.");

        browser.follow("Late Ferry");
        browser.sees(CARDS, "Albums with this title");
    }

    @Test
    void everyExampleOnTheHomePageFindsSomething() {
        var examples = (List<?>)
                requireNonNull(browser.run("return [...document.querySelectorAll('.example a')].map(a => a.href)"));

        assertThat(examples).hasSizeGreaterThanOrEqualTo(2);
        for (Object example : examples) {
            browser.open(example.toString());
            browser.finds(
                    "document.querySelector('[name=q]').value === document.querySelector('h1').textContent", true);
            browser.finds("document.querySelectorAll('.row').length > 0", true);
        }
    }

    @Test
    void enterRepeatsAFailedSearch() {
        browser.failRequests("*/v1/search*");
        browser.submit("q", "Bollards");
        browser.sees("main:focus .note", "The API does not answer.");

        browser.failRequests();
        browser.press("[name=q]");

        browser.sees(".title", "The Bollards");
    }
}
