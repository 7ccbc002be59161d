package playlog.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UserIdTypeTest {
    /** From Python's uuid.uuid5. Stored keys depend on it. */
    @Test
    void aTextIdHasTheDocumentedKey() {
        assertThat(UserIdType.TEXT.parse("u_83721").key()).hasToString("f9445943-d451-51f9-964f-b16589a0ecff");
    }

    @Test
    void noSpellingOfAnIdOrOfItsKeyNamesTheSameUser() {
        String key = UserIdType.TEXT.parse("zoé").key().toString();
        assertThat(Stream.of("zoé", "Zoé", "zoe\u0301", " zoé", "zoé ", "zoé\0", key)
                        .map(id -> UserIdType.TEXT.parseField(id).key()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aTextIdIsUpTo256BytesOfUnicode() {
        assertThat(UserIdType.TEXT.parse("é".repeat(128))).isNotNull();
        assertThat(List.of("é".repeat(128) + "a", "", " ", "a\uD800"))
                .allMatch(id -> UserIdType.TEXT.parse(id) == null);
    }
}
