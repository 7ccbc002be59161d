package playlog.importer.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static playlog.importer.ImportFixture.USER;
import static playlog.importer.ImportFixture.play;

import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.cli.UsageException;
import playlog.importer.ImportFixture;
import playlog.model.Play;
import playlog.model.PlayKey;

class HistoryLayoutsTest {
    @TempDir
    Path folder;

    @Test
    void spotifyPlaysStartTheirPlayedTimeBeforeTheirEnd() {
        ImportFixture run = read("""
                [{"ts": "2022-03-01T00:00:10Z", "ms_played": 20500, "master_metadata_track_name": "Ebb",
                  "master_metadata_album_artist_name": "The Gulls", "master_metadata_album_album_name": "Tide"},
                 {"ts": "2022-03-01T01:00:00Z", "ms_played": 9, "master_metadata_track_name": null, "episode_name": "News"},
                 {"ts": "2022-03-01T02:00:00Z", "ms_played": 0, "master_metadata_track_name": null},
                 {"ts": "2022-03-01T03:00:00Z", "ms_played": 0, "master_metadata_track_name": 1979},
                 {"ts": "2022-03-01T04:00:00Z", "ms_played": NaN, "master_metadata_track_name": "Flow"}]""");

        assertThat(run.events())
                .containsExactly(
                        new Play(
                                        USER,
                                        new PlayKey(
                                                Instant.parse("2022-02-28T23:59:49.500Z"),
                                                "Ebb",
                                                "The Gulls",
                                                "Tide",
                                                0,
                                                0))
                                .withPlayedMs(20500),
                        new Play(USER, new PlayKey(Instant.parse("2022-03-01T03:00:00Z"), "1979", "", "", 0, 0))
                                .withPlayedMs(0),
                        play("2022-03-01T04:00:00Z", "Flow", "", ""));
        assertThat(run.skips()).containsExactly("a podcast or audiobook [3]", "Spotify names no track [4]");
        assertThat(run.count("values_left_out")).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"endTime\": \"2022-03-01 10:00\", \"artistName\": \"The Gulls\", \"trackName\": \"Ebb\", \"msPlayed\": 4000}]",
                "endTime,artistName,trackName,msPlayed\n2022-03-01 10:00,The Gulls,Ebb,\"4,000\"\n",
                "ts,ms_played,track_name,artist_name\n2022-03-01 10:00:00,4000,Ebb,The Gulls\n"
            })
    void spotifyTimesAreEndsInUtcInCsvToo(String text) {
        assertThat(read(text, "--zone=Asia/Tokyo").events())
                .containsExactly(
                        new Play(USER, new PlayKey(Instant.parse("2022-03-01T09:59:56Z"), "Ebb", "The Gulls", "", 0, 0))
                                .withPlayedMs(4000));
    }

    @Test
    void listenBrainzLinesAndArraysGiveTheSamePlays() {
        String first = """
                {"listened_at": 1700000000.0, "track_metadata": {"track_name": "Ebb", "artist_name": "The Gulls", \
                "release_name": "Tide", "additional_info": {"tracknumber": "2/9", "duration_ms": 184600}}}""";
        String second = """
                {"listened_at": 1700000200, "track_metadata": {"track_name": "Flow", "artist_name": "The Gulls", \
                "additional_info": {"tracknumber": "B2", "duration": 90}}}""";

        ImportFixture lines = read(first + "\n" + second + "\n");

        assertThat(lines.events())
                .containsExactly(
                        new Play(USER, new PlayKey(Instant.ofEpochSecond(1700000000), "Ebb", "The Gulls", "Tide", 0, 2))
                                .withLength(185),
                        new Play(USER, new PlayKey(Instant.ofEpochSecond(1700000200), "Flow", "The Gulls", "", 0, 0))
                                .withLength(90))
                .isEqualTo(read("[" + first + "," + second + "]").events());
        assertThat(lines.droppedValues()).containsExactly("number: must be a number [2]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'track': [$]}]",
                "[[$]]",
                "[$]",
                "{'recenttracks': {'@attr': {'page': '1'}, 'track': [$]}}",
                "{'recenttracks': {'track': $, '@attr': {'page': '1'}}}",
                "[{'track': $}]",
                "{'track': []}\n{'track': [$]}"
            })
    void lastFmTracksAreFoundHoweverThePagesWereSaved(String pages) {
        String track = "{'name': 'Ebb', 'artist': {'#text': 'The Gulls'}, 'album': {'#text': 'Tide'},"
                + " 'date': {'uts': '1700000000', '#text': '14 Nov 2023, 22:13'}}";

        ImportFixture run = read(pages.replace("$", track).replace('\'', '"'));

        assertThat(run.events()).containsExactly(play("2023-11-14T22:13:20Z", "Ebb", "The Gulls", "Tide"));
        assertThat(run.count("read")).isOne();
    }

    @Test
    void headerlessLastFmAccountsForRowsWithoutARealDate() {
        ImportFixture run = read("""
                The Gulls,Tide,Playing Now,
                The Gulls,,Ebb,07 Mar 2012 08:15
                The Gulls,Tide,Flow,20 Jan 1970 16:13
                """);

        assertThat(run.events()).containsExactly(play("2012-03-07T08:15:00Z", "Ebb", "The Gulls", ""));
        assertThat(run.skips()).containsExactly("timestamp: is required [1]", "timestamp: is before 2000-01-01 [3]");
    }

    @Test
    void aHeaderInAnotherLanguageIsNotTakenForLastFmsOrder() {
        assertThatThrownBy(() -> read("Titel,Interpret,Platte,Datum\nEbb,The Gulls,Tide,07 Mar 2012 08:15\n"))
                .hasMessageContaining("no header that names");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uts,utc_time,artist,album,track\n1700000000,\"14 Nov 2023, 22:13\",The Gulls,Tide,Ebb",
                "Artist;Album;AlbumId;Track;Date#kim\n\"The Gulls\";\"Tide\";\"\";\"Ebb\";\"1700000000000\"",
                "Song,Performer,Release,Date,Time (UTC)\nEbb,The Gulls,Tide,2023-11-14,22:13:20",
                "Track #,Track,Artist Name,Album Name,Played At\n,Ebb,The Gulls,Tide,2023-11-14T23:13:20+01:00"
            })
    void aCsvNeedsOnlyAHeaderThatNamesTimeArtistAndTrack(String text) {
        assertThat(read(text).events()).containsExactly(play("2023-11-14T22:13:20Z", "Ebb", "The Gulls", "Tide"));
    }

    @Test
    void aDurationInMillisecondsIsNotTakenForSeconds() {
        ImportFixture run =
                read("time,artist,track,duration\n1700000000,The Gulls,Ebb,184600\n1700000200,The Gulls,Flow,3:05\n");

        assertThat(run.events()).map(event -> ((Play) event).length()).containsExactly(null, 185);
        assertThat(run.droppedValues()).singleElement().asString().contains("duration_ms");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'listened_at': 1700000000, 'track_metadata': {'track_name': 'Ebb', 'artist_name': 'A',"
                        + " 'additional_info': {'duration': 184600}}}",
                "{'time': 1700000000, 'track': {'title': 'Ebb', 'artists': ['A'], 'length': 184600}}",
                "{'time': 1700000000, 'track': {'title': 'Ebb', 'artists': ['A']}, 'duration': 184600.5}",
                "Song Title,Artist,Listening Time,Date\nEbb,A,184600,2023-11-14T22:13:20Z\n"
            })
    void noLayoutTakesMillisecondsForSeconds(String text) {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, text));

        assertThat(run.plays()).containsExactly("2023-11-14T22:13:20Z|Ebb|A");
        assertThat(run.droppedValues()).singleElement().asString().contains("looks like milliseconds");
    }

    @Test
    void aLongLengthInClockFormatIsKept() {
        assertThat(read("time,artist,track,duration\n1700000000,A,Ebb,3:00:00\n")
                        .plays())
                .containsExactly("2023-11-14T22:13:20Z|Ebb|A|10800 s");
    }

    @Test
    void anOptionalNumberGivenTwiceIsDroppedAndItsRowKept() {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(
                folder,
                "{'listened_at': 1700000000, 'track_metadata': {'track_name': 'Ebb', 'artist_name': 'A',"
                        + " 'additional_info': {'tracknumber': 2, 'track_number': 3}}}"));

        assertThat(run.plays()).containsExactly("2023-11-14T22:13:20Z|Ebb|A");
        assertThat(run.droppedValues()).singleElement().asString().contains("given twice");
    }

    @Test
    void aRowOfTypeLikeIsSkipped() {
        ImportFixture run = read("time,artist,track,Action\n1700000000,A,Ebb,play\n1700000100,A,Ebb,Love\n");

        assertThat(run.plays()).containsExactly("2023-11-14T22:13:20Z|Ebb|A");
        assertThat(run.skips()).containsExactly("a like or dislike [3]");
    }

    @Test
    void theWindowIncludesItsStartAndExcludesItsEnd() {
        ImportFixture run = read("""
                time,artist,track
                2023-12-31T23:59:59.999Z,A,before
                2024-01-01T00:00:00Z,A,first
                2024-01-02T00:00:00Z,A,after
                """, "--from=2024-01-01", "--to=2024-01-02T01:00:00+01:00");

        assertThat(run.events()).containsExactly(play("2024-01-01T00:00:00Z", "first", "A", ""));
        assertThat(run.skips()).containsExactly("began before --from [2]", "began at or after --to [4]");
    }

    @Test
    void aHistoryNeedsItsUser() {
        assertThatThrownBy(() -> ImportFixture.of(ImportFixture.file(folder, "time,artist,track\n1700000000,A,B\n")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--user");
    }

    @Test
    void twoListenersAreNeverMergedIntoOne() {
        assertThatThrownBy(() -> read("user,time,artist,track\nkim,1700000000,A,B\nlee,1700000000,A,B\n"))
                .hasMessageContainingAll("line 3", "second listener");
    }

    private ImportFixture read(String text, String... options) {
        return ImportFixture.forUser(ImportFixture.file(folder, text), options);
    }
}
