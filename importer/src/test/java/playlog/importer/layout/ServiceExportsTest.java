package playlog.importer.layout;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.importer.ImportFixture;
import playlog.importer.source.PeekableReader;

class ServiceExportsTest {
    private static final String EBB = "2023-11-14T22:13:20Z|Ebb|The Gulls";
    private static final String TRACK = "'track': {'name': 'Ebb', 'artist': {'name': 'The Gulls'}}";
    private static final String TIME = "'timestamp': {'iso': '2023-11-14T22:13:20', 'unixtimestamp': 1700000000}";

    @TempDir
    Path folder;

    @Test
    void appleMusicPlaysAreTheEndsOfSongs() {
        ImportFixture run = ImportFixture.forUser(ImportFixture.file(folder, """
                Artist Name,Song Name,Album Name,Event Type,End Reason Type,Media Type,Event Start Timestamp,\
                Event End Timestamp,Play Duration Milliseconds,Media Duration In Milliseconds
                The Gulls,Ebb,Tide,PLAY_START,,AUDIO,2023-11-14T22:13:20Z,,,184600
                The Gulls,Ebb,Tide,PLAY_END,SCRUB_BEGIN,AUDIO,2023-11-14T22:13:20Z,2023-11-14T22:13:24Z,4000,184600.0
                The Gulls,Ebb,Tide,PLAY_END,SCRUB_END,AUDIO,2023-11-14T22:12:44Z,2023-11-14T22:13:24Z,40000,184600
                The Gulls,Flow,,,NATURAL_END_OF_TRACK,,2015-07-01T10:00:00.250Z,2015-07-01T10:01:30Z,90000,
                The Gulls,Surf,,PLAY_END,,AUDIO,,2023-11-15T10:00:05Z,5000,
                The Gulls,Ebb,,PLAY_END,,VIDEO,2023-11-16T10:00:00Z,,5000,
                ,,,PLAY_END,NOT_APPLICABLE,,2023-11-17T10:00:00Z,,5000,
                ,Radio,,PLAY_END,,AUDIO,2023-11-18T10:00:00Z,,5000,
                """));

        assertThat(run.plays())
                .containsExactly(
                        EBB + "|Tide|185 s|4000 ms",
                        "2015-07-01T10:00:00.250Z|Flow|The Gulls|90000 ms",
                        "2023-11-15T10:00:00Z|Surf|The Gulls|5000 ms");
        assertThat(run.skips())
                .containsExactly(
                        "an event other than PLAY_END [2]",
                        "a jump within a track [4]",
                        "a video [7]",
                        "Apple names no track [8]",
                        "performer: is missing from Apple's row [9]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            timeHuman,timeMs,artist,track,album,durationMs,event
            yesterday,1700000000000,The Gulls,Ebb,Tide,184600,scrobble
            today,1700000200000,The Gulls,Flow,,null,
            today,1700000300000,The Gulls,Flow,,null,unlove
            """, """
            {'timeHuman':'','timeMs':1700000000000,'artist':'The Gulls','track':'Ebb','album':'Tide','durationMs':184600}
            {'timeHuman':'','timeMs':1700000200000,'artist':'The Gulls','track':'Flow','durationMs':null,'event':'scrobble'}
            {'timeHuman':'','timeMs':1700000300000,'artist':'The Gulls','track':'Flow','album':null,'event':'love'}
            """})
    void onlyPanosScrobblesArePlays(String text) {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, text));

        assertThat(run.plays()).containsExactly(EBB + "|Tide|185 s", "2023-11-14T22:16:40Z|Flow|The Gulls");
        assertThat(run.count("skipped")).isOne();
        assertThat(run.droppedValues()).isEmpty();
    }

    @Test
    void deezersListeningTimeIsTheSecondsPlayed() {
        ImportFixture run = ImportFixture.forUser(ImportFixture.file(folder, """
                Song Title;Artist;Listening Time;Date
                Ebb;The Gulls;7;2023-11-14 23:13:20
                Flow;The Gulls;-1;2023-11-14 23:20:00
                Surf;The Gulls;0;2023-11-14 23:30:00
                """), "--zone=Europe/Paris");

        assertThat(run.plays())
                .containsExactly(
                        EBB + "|7000 ms",
                        "2023-11-14T22:20:00Z|Flow|The Gulls",
                        "2023-11-14T22:30:00Z|Surf|The Gulls|0 ms");
        assertThat(run.droppedValues()).isEmpty();
    }

    @Test
    void malojasArtistsAreOnePerformerAndItsDurationIsTheTimePlayed() {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(folder, """
                {'maloja': {'export_time': 1700009999}, 'scrobbles': [
                 {'time': 1700000000, 'duration': 61, 'track':
                  {'artists': ['The Gulls', 'Ada'], 'title': 'Ebb', 'album': {'albumtitle': 'Tide'}, 'length': 185}},
                 {'track': {'artists': ['Ada'], 'title': 'Flow', 'album': null, 'length': null}, 'time': 1700000200}]}"""));

        assertThat(run.plays()).containsExactly(EBB + ", Ada|Tide|185 s|61000 ms", "2023-11-14T22:16:40Z|Flow|Ada");
        assertThat(run.count("read")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lastfmstats | {'username': 'kim', 'scrobbles': [$]} | {'track': 'Ebb', 'artist': 'A', 'album': '', 'date': %d000}
            lastfmstats | {'scrobbles': [$], 'username': 'kim'} | {'track': 'Ebb', 'artist': 'A', 'date': %d000}
            Maloja      | {'maloja': {}, 'scrobbles': [$]}      | {'time': %d, 'track': {'artists': ['A'], 'title': 'Ebb'}}
            """)
    void aListOfScrobblesMayBeShortOrPastTheLimitOfOneRow(String layout, String wrapper, String row)
            throws IOException {
        for (int size : new int[] {1, 25_000}) {
            String rows = IntStream.range(0, size)
                    .mapToObj(i -> row.formatted(1_700_000_000 + i))
                    .collect(joining(","));
            String json = wrapper.replace("$", rows).replace('\'', '"');

            ImportFixture run =
                    ImportFixture.forUser(ImportFixture.file(folder, ImportFixture.zip("export.json", json)));

            assertThat(json.length() > PeekableReader.MAX_ROW_CHARS).isEqualTo(size > 1);
            assertThat(run.layout()).isEqualTo(layout);
            assertThat(run.plays()).hasSize(size).startsWith("2023-11-14T22:13:20Z|Ebb|A");
            assertThat(run.count("read")).isEqualTo(size);
        }
    }

    @Test
    void ofLastFmsArchiveOnlyTheScrobblesArePlaysAndTheirTwoCopiesAgree() throws IOException {
        String table = """
                ISO time\tunixtime\ttrack name\tartist name\tuncorrected track name%s
                2023-11-14T22:13:20\t1700000000\tEbb\tThe Gulls\tebb%s
                """;
        String like = ("[{" + TIME + ", " + TRACK + "}]").replace('\'', '"');
        String withAlbum = like.replace("}]", ", \"album\": {\"name\": \"Tide\"}}]");

        ImportFixture run = ImportFixture.forUser(ImportFixture.file(
                folder,
                ImportFixture.zip(
                        "data/a.tsv", table.formatted("", ""),
                        "data/b.tsv", table.formatted("\talbum name", "\tTide"),
                        "data/c.tsv", table.formatted("\talbum name\tapplication", "\tTide\t"),
                        "json/d.json", like,
                        "json/e.json", withAlbum,
                        "json/scrobbles-2023-11.json", like.replace("1700000000", "1700000200"),
                        "json/skipped.json", withAlbum.replace("Ebb", "Flow"))));

        assertThat(run.plays()).containsExactly(EBB + "|Tide", "2023-11-14T22:16:40Z|Ebb|The Gulls");
        assertThat(run.count("duplicates")).isOne();
        assertThat(run.passedOver()).containsExactly("a.tsv", "b.tsv", "d.json", "skipped.json");
    }

    @Test
    void anArchivesFirstScrobbleMayLackItsAlbumAndStartWithItsTrack() {
        ImportFixture run = ImportFixture.forUser(ImportFixture.json(
                folder, "[{%s, %s}, {%1$s, %2$s, 'album': {'name': 'Tide'}}]".formatted(TRACK, TIME)));

        assertThat(run.plays()).containsExactly(EBB, EBB + "|Tide");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Tidal           | artist_name,track_title,entry_date,stream_duration_ms,date
            YouTube Takeout | [{'header': 'YouTube Music', 'title': 'Watched Ebb', 'time': '2023-11-14T22:13:20Z'}]
            Artist Name     | Song Name,Container Artist Name,Event Start Timestamp,Event Type
            """)
    void unsupportedExportsAreRefusedByNameEvenInADownload(String name, String text) throws IOException {
        Path zip = ImportFixture.file(
                folder, ImportFixture.zip("a.pdf", "%PDF", "b", text.replace('\'', '"'), "c.pdf", "%PDF"));

        assertThatThrownBy(() -> ImportFixture.forUser(ImportFixture.json(folder, text)))
                .hasMessageContaining(name);
        assertThatThrownBy(() -> ImportFixture.forUser(zip)).hasMessageContaining(name);
    }

    @Test
    void anHtmlFileIsReportedAsAWebPage() {
        assertThatThrownBy(
                        () -> ImportFixture.forUser(ImportFixture.file(folder, "<html><head><title>History</title>")))
                .hasMessageContainingAll("web page", "YouTube Takeout");
    }
}
