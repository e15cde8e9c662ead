package dev.weft.web.page.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.PairQuestion.Piece;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DifferenceTest {
    @Test
    void marksOnlyTheCharactersThatDiffer() {
        Difference difference = Difference.of("ada  king😀", "Ada King😁");

        assertThat(text(difference.value(), Piece::differs)).isEqualTo("a k😀");
        assertThat(text(difference.suggestion(), Piece::differs)).isEqualTo("AK😁");
    }

    @Test
    void marksUnrelatedTextsWhole() {
        assertThat(Difference.of("unknown", "London").value()).containsExactly(new Piece("unknown", true));
    }

    @Test
    void keepsBothTextsAndLeavesTheSameUnmarked() {
        Random random = new Random(3);
        for (int round = 0; round < 500; round++) {
            String value = word(random);
            String suggestion = word(random);
            Difference difference = Difference.of(value, suggestion);

            assertThat(text(difference.value(), any -> true)).isEqualTo(value);
            assertThat(text(difference.suggestion(), any -> true)).isEqualTo(suggestion);
            assertThat(text(difference.value(), piece -> !piece.differs()))
                    .isEqualTo(text(difference.suggestion(), piece -> !piece.differs()));
        }
    }

    private static String word(Random random) {
        return random.ints(random.nextInt(9), 'a', 'e')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static String text(List<Piece> pieces, Predicate<Piece> wanted) {
        return pieces.stream().filter(wanted).map(Piece::text).collect(Collectors.joining());
    }
}
