package playlog.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.format.json.JsonEventReader;
import playlog.model.Play;

class PlayFieldsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'a':[1,null,true,{'b':' e\u0301 '}],'':'\\u0000\\n'}",
                "{'big':123456789012345678901234567890,'exact':0.10}"
            })
    void attributesComeBackAsSent(String attributes) throws InvalidEventException {
        assertThat(play("'title':'T','attributes':" + attributes).attributes())
                .hasToString(attributes.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'title':'T','attributes':[1] | attributes: must be a JSON object
        'title':'T','attributes':{'a':1,'a':2} | attributes: has a name that is given twice
        'title':'T','attributes':{'a':'\\ud800'} | attributes: holds half of a surrogate pair
        'title':'T','track_id':1.5 | track_id: must be text or a whole number
        'track_id':' ' | title: is required
        """)
    void aWrongValueIsNamed(String fields, String reason) {
        assertThatThrownBy(() -> play(fields)).hasMessage(reason);
    }

    @Test
    void attributesMayBeFourKibibytes() throws InvalidEventException {
        String fields = "'title':'T','attributes':{ 'a': '%s' }";
        assertThat(play(fields.formatted("é".repeat(2044))).attributes().bytes())
                .hasSize(4096);
        assertThatThrownBy(() -> play(fields.formatted("é".repeat(2044) + "a")))
                .hasMessage("attributes: is 4097 bytes long; the limit is 4096");
    }

    @Test
    void aTrackIdIsPartOfTheIdentityOnlyWithoutATitle() throws InvalidEventException {
        assertThat(play("'title':'T','track_id':1").key())
                .isEqualTo(play("'title':'T','track_id':2").key());
        assertThat(play("'track_id':1").key())
                .isEqualTo(play("'track_id':'1'").key())
                .isNotIn(
                        play("'track_id':2").key(),
                        play("'title':'1'").key(),
                        play("'title':' 1'").key());
    }

    private static Play play(String fields) throws InvalidEventException {
        String json = "{'user_id':'kim','timestamp':1710072000," + fields + "}";
        return EventRules.play(
                JsonEventReader.read(json.replace('\'', '"').getBytes(UTF_8)), UserIdType.TEXT, Instant.now());
    }
}
