package dev.weft.cleaning.scrub;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.junit.jupiter.api.Test;

class PiecesTest {
    @Test
    void cutsOnePieceMoreThanThereCanBeEdits() {
        assertThat(Pieces.of("Amsterdam", 0.8)).containsExactly("Ams", "ter", "dam");
        assertThat(Pieces.of("😀a😀b", 0.8)).containsExactly("😀a", "😀b");
        assertThat(Pieces.of("Oslo", 1)).containsExactly("Oslo");
        assertThat(Pieces.of("Oslo", 0.5)).containsExactly("");
    }

    @Test
    void aTextHoldsAPieceOfEveryTextAtItsOwnSimilarity() {
        Random random = new Random(3);
        for (int round = 0; round < 20_000; round++) {
            String one = word(random);
            String other = word(random);
            int longer = Math.max(1, Math.max(one.length(), other.length()));
            double similarity =
                    (double) (longer - LevenshteinDistance.getDefaultInstance().apply(one, other)) / longer;

            assertThat(Pieces.of(one, similarity)).as("%s and %s", one, other).anyMatch(other::contains);
        }
    }

    private static String word(Random random) {
        return random.ints(random.nextInt(10), 'a', 'd')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }
}
