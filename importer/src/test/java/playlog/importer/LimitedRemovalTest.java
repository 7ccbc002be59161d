package playlog.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static playlog.importer.ImportFixture.USER;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import playlog.model.User;

/** An import leaves out optional values that break a rule, which must not widen a removal. */
class LimitedRemovalTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'type':'erase','from':'2024-03-10T18:00:00Z','to':'2024-03-10T23:00:00Z'",
                "'type':'erase','month':'2024-03'",
                "'type':'erase','performer':'The Gulls'",
                "'type':'erase','album_title':'Tide','album_year':1999",
                "'type':'erase','trackId':7",
                "'type':'delete','timestamp':1700000000,'title':'Ebb','to':1700009000"
            })
    void aRemovalWithAnUnsupportedFilterIsSkipped(String fields) {
        String lines = "{'id':'%s','name':'Kim'}\n{'user_id':'%s',%s}\n".formatted(USER, USER, fields);

        ImportFixture run = ImportFixture.of(ImportFixture.file(folder, lines.replace('\'', '"')));

        assertThat(run.events()).containsExactly(new User(USER, "Kim"));
        assertThat(run.skips()).singleElement().asString().contains("cannot have");
    }
}
