package dev.weft.cleaning.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cleaning.entity.compare.Tables;
import dev.weft.cleaning.entity.compare.TextbookDistance;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MistypingTest {
    @Test
    void theBandGivesWhatTheWholeTableDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 20_000; trial++) {
            String left = Tables.word(random, random.nextInt(8), 3);
            String right = Tables.word(random, random.nextInt(8), 3);
            int most = random.nextInt(5);
            assertThat(Mistyping.edits(left, right, most))
                    .as("%s and %s within %s", left, right, most)
                    .isEqualTo(Math.min(most + 1, TextbookDistance.of(left, right)));
        }
    }

    @Test
    void numbersAndSerialLettersAreNoSlips() {
        assertThat(Mistyping.isNear("Utrect", "Utrecht")).isTrue();
        assertThat(Mistyping.isNear("Gate 12", "Gate 13")).isFalse();
        assertThat(Mistyping.isNear("Plan A", "Plan B")).isFalse();
        assertThat(Mistyping.isNear("Stage II", "Stage III")).isFalse();
    }
}
