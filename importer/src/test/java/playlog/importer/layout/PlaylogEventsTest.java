package playlog.importer.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static playlog.importer.ImportFixture.USER;
import static playlog.importer.ImportFixture.play;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.format.json.JsonEventWriter;
import playlog.importer.ImportFixture;
import playlog.model.Album;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Performer;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;
import playlog.model.User;

class PlaylogEventsTest {
    private static final Play PLAY = new Play(
                    USER, new PlayKey(Instant.parse("2024-01-01T10:00:00.123Z"), "Ebb", "The Gulls", "Tide", 1999, 2))
            .withLength(185)
            .withPlayedMs(4000);

    @TempDir
    Path folder;

    @Test
    void everyKindOfEventComesBackAsItWasWritten() {
        List<Event> events = List.of(
                new User(USER, "Kim"),
                PLAY,
                new Delete(PLAY),
                PLAY,
                new Erase(USER),
                PLAY,
                new Performer("The Gulls", "band", "Wales", null, null, 1990),
                new Album("Tide", 1999, "The Gulls", "Folk"),
                new Track("Tide", 1999, 2, "Ebb", 185));

        assertThat(ImportFixture.of(ImportFixture.file(folder, lines(events))).events())
                .isEqualTo(events);
    }

    @Test
    void aBadLineIsSkippedAndTheRestImported() {
        ImportFixture run = ImportFixture.of(
                ImportFixture.file(folder, "{\"title\": \"Ebb\"}\n{oops\n\n7\n" + lines(List.of(PLAY))));

        assertThat(run.events()).containsExactly(PLAY);
        assertThat(run.skips())
                .containsExactly(
                        "user_id: is required [1]", "row: is malformed JSON [2]", "row: is not a JSON object [4]");
    }

    @Test
    void anInvalidRemovalNeverBecomesAnotherEvent() {
        String text = lines(List.of(PLAY)) + """
                {"type": "erase", "user_id": "$", "title": "Ebb"}
                {"type": "remove", "user_id": "$", "timestamp": 1700000000, "title": "Ebb"}
                {"type": "erase"}
                {"type": "delete", "type": "erase", "user_id": "$"}
                """.replace("$", USER.toString());

        ImportFixture run = ImportFixture.forUser(ImportFixture.file(folder, text));

        assertThat(run.events()).containsExactly(PLAY);
        assertThat(run.count("skipped")).isEqualTo(4);
    }

    @Test
    void theUserOptionSuppliesAMissingId() {
        assertThat(ImportFixture.forUser(ImportFixture.file(
                                folder, "{\"timestamp\": \"2024-01-01T10:00:00Z\", \"title\": \"Ebb\"}"))
                        .events())
                .containsExactly(play("2024-01-01T10:00:00Z", "Ebb", "", ""));
    }

    @Test
    void theUserOptionNeverMovesAnotherUsersEvents() {
        for (Event event : List.of(PLAY, new Delete(PLAY), new Erase(USER), new User(USER, "Kim"))) {
            assertThatThrownBy(() -> ImportFixture.of(
                            ImportFixture.file(folder, lines(List.of(event))), "--user=" + new UUID(1, 1)))
                    .hasMessageContainingAll("line 1", "another user");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"error\": \"Cassandra does not answer.\"}",
                "{\"type\": \"about:blank\", \"title\": \"Service Unavailable\", \"status\": 503}"
            })
    void anExportThatEndsInAnErrorFails(String error) {
        assertThatThrownBy(() -> ImportFixture.of(ImportFixture.file(folder, lines(List.of(PLAY)) + error + "\n")))
                .hasMessageContainingAll("line 2", "Export again");
    }

    private static String lines(List<Event> events) {
        return events.stream()
                .map(event -> new String(JsonEventWriter.toJson(event), UTF_8) + "\n")
                .collect(joining());
    }
}
