package playlog.importer.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.importer.ImportFixture;

class SpotifyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "true,  1646038800,      2022-02-28T09:00:00Z,     0",
        "true,  1646038800250,   2022-02-28T09:00:00.250Z, 0",
        "true,  1646038800000.0, 2022-02-28T09:00:00Z,     0",
        "true,  0,               2022-03-01T11:59:00Z,     0",
        "true,  null,            2022-03-01T11:59:00Z,     0",
        "false, 1646038800,      2022-03-01T11:59:00Z,     0",
        "null,  1646038800,      2022-03-01T11:59:00Z,     0",
        "true,  1,               2022-03-01T11:59:00Z,     1",
        "true,  -5,              2022-03-01T11:59:00Z,     1",
        "true,  1700000000,      2022-03-01T11:59:00Z,     1"
    })
    void anOfflinePlayStartsAtItsOfflineTimestampIfPlausible(String offline, String noted, String start, int lost) {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, "[" + syncedAtNoon(offline, noted) + "]"));

        assertThat(run.plays()).containsExactly(start + "|Ebb|60000 ms");
        assertThat(run.count("values_left_out")).isEqualTo(lost);
    }

    @Test
    void aSongPlayedTwiceBeforeOneSyncIsTwoPlays() {
        String rows = syncedAtNoon("true", "1646038800") + "\n" + syncedAtNoon("true", "1646038860");

        assertThat(ImportFixture.forUser(ImportFixture.json(folder, rows)).plays())
                .containsExactly("2022-02-28T09:00:00Z|Ebb|60000 ms", "2022-02-28T09:01:00Z|Ebb|60000 ms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "True", "TRUE", "1"})
    void theOfflineFlagMayHaveAnyCommonCsvSpelling(String yes) {
        String text = "ts,ms_played,track_name,offline,offline_timestamp\n2022-03-01 12:00,5,Ebb,%s,1646038800\n"
                .formatted(yes);

        assertThat(ImportFixture.forUser(ImportFixture.file(folder, text)).plays())
                .containsExactly("2022-02-28T09:00:00Z|Ebb|5 ms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"endTime", "ts"})
    void thePlaceholderIsSkippedButASongOfThatNameIsKept(String time) {
        ImportFixture run = ImportFixture.forUser(ImportFixture.file(folder, time + """
                ,artistName,trackName,msPlayed
                2022-03-01 10:00,Unknown Artist,Unknown Track,0
                2022-03-01 11:00,The Gulls,Unknown Track,0
                """));

        assertThat(run.plays()).containsExactly("2022-03-01T11:00:00Z|Unknown Track|The Gulls|0 ms");
        assertThat(run.skips()).containsExactly("Spotify names no track [2]");
    }

    private static String syncedAtNoon(String offline, String noted) {
        return "{'ts': '2022-03-01T12:00:00Z', 'ms_played': 60000, 'master_metadata_track_name': 'Ebb', 'offline': "
                + offline + ", 'offline_timestamp': " + noted + "}";
    }
}
