package playlog.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.text.Normalizer.Form.NFC;
import static java.text.Normalizer.Form.NFD;
import static java.text.Normalizer.normalize;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TextRulesTest {
    private static final List<String> ASSIGNED = IntStream.rangeClosed(0x80, Character.MAX_CODE_POINT)
            .filter(point -> Character.isDefined(point) && Character.getType(point) != Character.SURROGATE)
            .mapToObj(Character::toString)
            .toList();

    /** Normalised as they come, each size takes minutes. */
    @Test
    @Timeout(value = 60, threadMode = SEPARATE_THREAD)
    void runsOfCombiningMarksInTheWorstOrderHoldNothingUp() throws InvalidEventException {
        for (int record = 0; record < 2000; record++) {
            for (int marks : List.of(32_000, 4094)) {
                assertThatThrownBy(() -> text(worstOrder(marks))).hasMessageContaining("the limit is 2048");
            }
        }
        for (int record = 0; record < 20_000; record++) {
            assertThat(text(worstOrder(1022))).startsWith("x\u0316").endsWith("\u0301");
        }
    }

    @Test
    void longRunsOfAnyMarksComeOutInNfc() throws InvalidEventException {
        List<String> marks =
                ASSIGNED.stream().filter(text -> text.matches("\\p{M}")).toList();
        List<String> tricky = List.of("\u0301", "\u0308", "\u0323", "\u0344", "\u0345", "\u0f73", "\u0f71", "\u093c");
        var random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            String sent = List.of("", "a", "\u1f82", "\u1ec7", "\uac00").get(trial % 5)
                    + IntStream.range(0, random.nextInt(200))
                            .mapToObj(_ -> random.nextInt(4) == 0 ? marks : tricky)
                            .map(choices -> choices.get(random.nextInt(choices.size())))
                            .collect(joining())
                    + "e\u0301$1\\";

            assertThat(text(sent)).isEqualTo(normalize(sent, NFC));
        }
    }

    @Test
    void everySpellingThatShrinksToTheLimitIsTaken() throws InvalidEventException {
        for (String character : ASSIGNED) {
            if (!normalize(character, NFD).equals(character) && !character.isBlank()) {
                String composed = normalize(character, NFC);
                int times = RawFields.MAX_TEXT_BYTES / composed.getBytes(UTF_8).length;
                for (String spelling : List.of(character, normalize(character, NFD))) {
                    assertThat(text(spelling.repeat(times))).hasSize(composed.length() * times);
                }
            }
        }
    }

    /** Every mark of the second half belongs before every mark of the first. */
    private static String worstOrder(int marks) {
        return "x" + "\u0301".repeat(marks / 2) + "\u0316".repeat(marks / 2);
    }

    private static String text(String sent) throws InvalidEventException {
        return new RawFields().set(Field.TITLE, sent).text(Field.TITLE);
    }
}
