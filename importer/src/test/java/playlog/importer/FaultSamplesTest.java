package playlog.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.cli.FailureException;

/** The sample exports that are easy to misread, when {@code -Dsamples} names their folder. */
class FaultSamplesTest {
    private static final String LANTERNS = "|Paper Lanterns|Mira Voss";
    private static final String ROAD = "|Salt Road|The Quiet Ferries";
    private static final String WINDOW = "|Ninth Window|Odo Brandt";

    @Test
    void spotifysOfflinePlaysStartWhenTheyWerePlayed() {
        assertThat(ImportFixture.forUser(sample("spotify-offline.json")).plays())
                .containsExactly(
                        "2021-07-31T14:00:00Z" + LANTERNS + "|Low Tide|200000 ms",
                        "2021-07-31T14:03:20Z" + ROAD + "|Harbour|215000 ms",
                        "2021-07-31T14:07:00Z" + WINDOW + "|Rooms|180000 ms",
                        "2021-07-31T19:45:00Z" + LANTERNS + "|Low Tide|200000 ms",
                        "2021-08-02T10:00:00Z|Copper Rain|Mira Voss|Low Tide|180000 ms",
                        "2021-08-02T11:00:00Z|Slow Orbit|Juno Pike|Apogee|120000 ms");
    }

    @Test
    void spotifysPlaceholderIsSkippedAndAMalformedProfileIsPassedOver() {
        ImportFixture file = ImportFixture.forUser(sample("spotify-account-unknown-track.json"));
        ImportFixture folder = ImportFixture.forUser(sample("spotify-folder-edited-userdata"));

        assertThat(file.plays())
                .containsExactly(
                        "2021-08-02T19:58:00Z" + LANTERNS + "|120000 ms",
                        "2021-08-02T20:02:00Z" + ROAD + "|120000 ms",
                        "2021-08-02T20:07:00Z" + WINDOW + "|120000 ms")
                .isEqualTo(folder.plays());
        assertThat(file.skips()).containsExactly("Spotify names no track [8]");
        assertThat(folder.passedOver()).containsExactly("Userdata.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rockbox-header.scrobbler.log", "rockbox-plain.scrobbler.log"})
    void aRockboxLogNeedsItsZone(String name) {
        Path log = sample(name);

        ImportFixture run = ImportFixture.forUser(log, "--zone=Europe/Berlin");

        assertThat(run.plays())
                .containsExactly(
                        "2021-08-02T16:00:00Z" + LANTERNS + "|Low Tide|#1|200 s",
                        "2021-08-02T16:04:09Z" + WINDOW + "|Rooms|#3|202 s",
                        "2021-08-02T16:08:00Z|Copper Rain|Mira Voss|Low Tide|#4|203 s");
        assertThat(run.count("skipped")).isOne();
        assertThatThrownBy(() -> ImportFixture.forUser(log)).hasMessageContaining("--zone");
    }

    @Test
    void lastFmsArchiveGivesItsScrobblesAndNotItsLikes() {
        ImportFixture tables = ImportFixture.forUser(sample("lastfm-archive"));

        assertThat(tables.plays())
                .containsExactly(
                        "2014-05-01T12:00:00Z" + LANTERNS + "|Low Tide",
                        "2014-05-02T12:00:00Z" + ROAD + "|Harbour",
                        "2014-05-03T12:00:00Z" + WINDOW + "|Rooms")
                .isEqualTo(ImportFixture.forUser(sample("lastfm-archive.json")).plays());
        assertThat(tables.passedOver()).containsExactly("loved.tsv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lastfmstats.json", "foreign-json-no-performer.json"})
    void flatJsonGivesItsPlaysWithTheirPerformers(String name) {
        assertThreePlays(ImportFixture.forUser(sample(name)), "Low Tide", "Harbour", "Rooms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"maloja.json", "pano.csv"})
    void scrobblersGiveLengthsToo(String name) {
        assertThreePlays(ImportFixture.forUser(sample(name)), "Low Tide|215 s", "Harbour|198 s", "Rooms|262 s");
    }

    @Test
    void appleMusicGivesAPlayForEachEnd() {
        assertThreePlays(
                ImportFixture.forUser(sample("apple-play-activity.csv")),
                "215 s|215000 ms",
                "198 s|198000 ms",
                "262 s|262000 ms");
    }

    @Test
    void deezerGivesTheTimePlayed() {
        assertThreePlays(
                ImportFixture.forUser(sample("deezer-sheet.csv"), "--zone=UTC"),
                "Low Tide|215000 ms",
                "Harbour|4000 ms",
                "Rooms");
    }

    @Test
    void listenBrainzDurationsInMillisecondsAreLeftOut() {
        assertThreePlays(
                ImportFixture.forUser(sample("listenbrainz-duration-in-ms.jsonl")),
                "Low Tide",
                "Harbour",
                "Rooms|262 s");
    }

    @Test
    void tidalIsRefusedByName() {
        Path file = sample("tidal-streaming.csv");

        assertThatThrownBy(() -> ImportFixture.forUser(file))
                .isInstanceOf(FailureException.class)
                .hasMessageContaining("is Tidal's");
    }

    private static void assertThreePlays(ImportFixture run, String first, String second, String third) {
        assertThat(run.plays())
                .containsExactly(
                        "2021-08-02T20:00:00Z" + LANTERNS + "|" + first,
                        "2021-08-02T20:04:00Z" + ROAD + "|" + second,
                        "2021-08-02T20:09:00Z" + WINDOW + "|" + third);
    }

    private static Path sample(String name) {
        String folder = System.getProperty("samples", "");
        assumeTrue(!folder.isEmpty(), "-Dsamples is not set");
        return Path.of(folder, "faults", name);
    }
}
