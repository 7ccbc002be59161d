package playlog.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest {
    private final SourceReader reader = new SourceFixture().reader("""
        topic: playback
        when:
          /type: [ENDED, 7]
        fields:
          user_id: key
          timestamp: {path: /end, is: end}
          title: /track/name
          performer: /track/artists/0/name
          track_id: /track/id
          length: {path: /track/ms, unit: ms}
          played_ms: {path: /seconds, unit: s}
        attributes:
          artists: /track/artists
          odd: /a~1b
        """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'track':{'name':'Time','ms':1500},'ip':'x' | 'title':'Time','length':2,'played_ms':2500}
        'track':{'id':981}                         | 'played_ms':2500,'track_id':'981'}
        'track':{'name':'T','artists':[{'name':'A'},{'name':'B'}]} | 'title':'T','performer':'A','played_ms':2500,'attributes':{'artists':[{'name':'A'},{'name':'B'}]}}
        'track':{'name':'T','artists':[]},'a/b':1.50 | 'title':'T','played_ms':2500,'attributes':{'artists':[],'odd':1.50}}
        'track':{'name':'T','artists':null}        | 'title':'T','played_ms':2500}
        """)
    void storesWhatIsMappedAndNothingElse(String members, String stored) {
        assertThat(read("kim", "{'type':'ENDED','end':1710072002500,'seconds':2.5," + members + "}"))
                .isEqualTo("{'user_id':'kim','timestamp':'2024-03-10T12:00:00Z'," + stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'type':'PAUSED'} | PASSED_OVER
        {} | PASSED_OVER
        {'type':7,'seconds':1} | timestamp: is required (from /end)
        {'type':7,'end':1710072002} | played_ms: is required to tell the play's start (from /seconds)
        {'type':7,'end':1710072002,'seconds':-1} | played_ms: must not be negative (from /seconds)
        {'type':7,'end':1710072002,'seconds':1,'track':'T'} | title: is required (from /track/name)
        {'type':7,'end':1710072002,'seconds':1,'track':{'name':'A','name':'B'}} | title: is given twice (from /track/name)
        {'type':7,'type':8} | record: /type is given twice
        [1] | JSON: must be an object
        """)
    void passesOverOrNamesTheFieldAndItsPath(String json, String result) {
        assertThat(read("kim", json)).isEqualTo(result);
    }

    @Test
    void aKeyMustBeText() {
        assertThat(read("\0\0\0\0\1kim", "{'type':7}")).isEqualTo("record: has a key that is not text");
    }

    @Test
    void jsonMayComeInRegistryFraming() {
        assertThat(read("kim", "\0\0\0\0\1{'type':7,'end':1710072002,'seconds':1,'track':{'id':1}}"))
                .contains("'track_id':'1'");
    }

    private String read(String key, String json) {
        return SourceFixture.read(
                reader,
                SourceFixture.record(
                        key.getBytes(UTF_8), json.replace('\'', '"').getBytes(UTF_8)));
    }
}
