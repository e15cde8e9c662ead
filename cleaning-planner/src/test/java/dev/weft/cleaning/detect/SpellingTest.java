package dev.weft.cleaning.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SpellingTest {
    @Test
    void theBandGivesWhatTheWholeTableDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 20_000; trial++) {
            String left = word(random);
            String right = word(random);
            int most = random.nextInt(5);
            assertThat(Spelling.edits(left, right, most))
                    .as("%s and %s within %s", left, right, most)
                    .isEqualTo(Math.min(most + 1, edits(left, right)));
        }
    }

    @Test
    void numbersAndSerialLettersAreNoSlips() {
        assertThat(Spelling.isNear("Utrect", "Utrecht")).isTrue();
        assertThat(Spelling.isNear("Gate 12", "Gate 13")).isFalse();
        assertThat(Spelling.isNear("Plan A", "Plan B")).isFalse();
        assertThat(Spelling.isNear("Stage II", "Stage III")).isFalse();
    }

    private static String word(Random random) {
        return random.ints(random.nextInt(8), 'a', 'd')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static int edits(String left, String right) {
        int[][] table = new int[left.length() + 1][right.length() + 1];
        for (int i = 0; i <= left.length(); i++) {
            for (int j = 0; j <= right.length(); j++) {
                int cost = i + j;
                if (i > 0 && j > 0) {
                    int changed = table[i - 1][j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
                    cost = Math.min(changed, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
                }
                if (i > 1
                        && j > 1
                        && left.charAt(i - 1) == right.charAt(j - 2)
                        && left.charAt(i - 2) == right.charAt(j - 1)) {
                    cost = Math.min(cost, table[i - 2][j - 2] + 1);
                }
                table[i][j] = cost;
            }
        }
        return table[left.length()][right.length()];
    }
}
