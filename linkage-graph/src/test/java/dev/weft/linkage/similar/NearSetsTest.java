package dev.weft.linkage.similar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.linkage.profile.SetSketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NearSetsTest {
    private static final int SETS = 600;

    private final Random random = new Random(7);

    @Test
    void findsANearCopyAmongSetsThatShareAllTheirValues() {
        List<int[]> sets = crowd();
        for (int at = 0; at < 20; at++) {
            sets.add(IntStream.of(sets.get(at))
                    .filter(value -> random.nextInt(10) > 0)
                    .toArray());
        }
        int[][] near = among(sets);
        for (int at = 0; at < 20; at++) {
            assertThat(near[SETS + at]).contains(at);
        }
        assertThat(List.of(near)).allMatch(found -> found.length <= 2 * Likeness.USUAL.best());
    }

    @Test
    void findsTheSetThatContainsAFewRareValues() {
        List<int[]> sets = crowd();
        sets.add(IntStream.range(5000, 5400).toArray());
        sets.add(0, new int[] {5001, 5200, 5399});
        assertThat(among(sets)[0]).containsExactly(SETS + 1);
    }

    private List<int[]> crowd() {
        List<int[]> sets = new ArrayList<>();
        for (int at = 0; at < SETS; at++) {
            sets.add(random.ints(0, 400).distinct().limit(100).toArray());
        }
        return sets;
    }

    private static int[][] among(List<int[]> sets) {
        return NearSets.among(sets.stream().map(NearSetsTest::sketch).toList(), Likeness.USUAL);
    }

    private static SetSketch sketch(int[] values) {
        SetSketch.Builder sketch = new SetSketch.Builder();
        IntStream.of(values).forEach(value -> sketch.add("v" + value, 1));
        return sketch.build();
    }
}
