package playlog.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.cli.UsageException;

class SourceFileParserTest {
    private static final String FILE = """
        topic: playback
        fields:
          user_id: /user
          timestamp: /at
          title: /name
        """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        topic: playback | topics: playback | line 1: topics is unknown; the file may have topic, format, when
        topic: playback | topic: a, b | line 1: topic must be one topic's name
        topic: playback | format: json | line 1: the file needs topic
        fields: | format: xml\\nfields: | line 2: format must be json or avro or protobuf
        fields: | topic: other\\nfields: | line 2: topic is given twice
        fields: | when: [a]\\nfields: | line 2: when must be a set of
        fields: | when: {type: ENDED}\\nfields: | line 2: type needs a JSON Pointer
        user_id: /user | user_id: user | line 3: user_id needs a JSON Pointer
        user_id: /user | user_id: $.user | line 3: user_id needs a JSON Pointer
        user_id: /user | user_id: | line 3: user_id must be one value
        user_id: /user | number: /n | line 2: fields needs user_id
        timestamp: /at | timestamp: {path: /at, is: end} | line 4: timestamp is the play's end, so fields needs played_ms
        timestamp: /at | timestamp: {path: /at, unit: s} | line 4: unit is unknown; timestamp may have path, is
        title: /name | artist: /name | line 5: artist is unknown; fields may have
        title: /name | number: /n | line 2: fields needs title or track_id
        title: /name | title: /name\\n  length: {path: /l, unit: min} | line 6: unit must be s or ms
        title: /name | title: {/name | line 6: this is not YAML
        """)
    void aMistakeNamesItsLineAndWhatIsAllowed(String right, String wrong, String message) {
        assertThatThrownBy(() -> SourceFixture.file(FILE.replace(right, wrong.replace("\\n", "\n"))))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void readsAFileAsEditorsSaveIt() {
        Mapping clean = SourceFixture.file(FILE).mapping();
        assertThat(List.of(
                        ("\uFEFF" + FILE).getBytes(UTF_8),
                        FILE.getBytes(StandardCharsets.UTF_16),
                        FILE.replace("\n", "\r\n").getBytes(UTF_8),
                        ("# Ours\n---\n\n" + FILE + "format: JSON\n").getBytes(UTF_8)))
                .allSatisfy(
                        saved -> assertThat(SourceFixture.file(saved).mapping()).isEqualTo(clean));
    }
}
