package dev.weft.linkage.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SetSketchTest {
    private static SetSketch sketch(List<Integer> values) {
        SetSketch.Builder builder = new SetSketch.Builder();
        values.forEach(value -> builder.add("v" + value, value + 1));
        return builder.build();
    }

    @Test
    void knowsEveryValueUpToItsLimitInAnyOrderAndAfterStoring() {
        Random random = new Random(1);
        for (int size : List.of(0, 1, SetSketch.CAPACITY, SetSketch.CAPACITY + 1, 5000)) {
            List<Integer> values =
                    new ArrayList<>(IntStream.range(0, size).boxed().toList());
            SetSketch inOrder = sketch(values);
            Collections.shuffle(values, random);
            SetSketch stored = SetSketch.fromBytes(sketch(values).toBytes());

            assertThat(stored).isEqualTo(inOrder);
            assertThat(stored.isComplete()).isEqualTo(size <= SetSketch.CAPACITY);
            assertThat(stored.size()).isEqualTo(Math.min(size, SetSketch.CAPACITY));
            for (int value : values) {
                long hash = SetSketch.hash("v" + value);
                assertThat(stored.rowsOf(hash)).isEqualTo(hash <= stored.limit() ? value + 1 : 0);
            }
        }
    }

    private static SetSketch of(String... values) {
        SetSketch.Builder builder = new SetSketch.Builder();
        List.of(values).forEach(value -> builder.add(value, 1));
        return SetSketch.fromBytes(builder.build().toBytes());
    }

    @Test
    void caseAndSpacingAreIgnoredButNotForgotten() {
        SetSketch key = of("New York", "Évry", "oslo");
        assertThat(key.rowsOf(SetSketch.hash(" NEW\u00a0YORK"))).isEqualTo(1);
        assertThat(key.rowsOf(SetSketch.hash("évry"))).isEqualTo(1);
        assertThat(of("New York", "oslo", "Rome").isExactAgainst(key)).isTrue();
        assertThat(of("NEW YORK").isExactAgainst(key)).isFalse();
        assertThat(of("newyork").isExactAgainst(key)).isFalse();
        assertThat(of("Oslo").isExactAgainst(key)).isFalse();
        assertThat(of("Rome", "ROME").isExactAgainst(key)).isFalse();
    }

    @Test
    void numbersMeetByValue() {
        SetSketch.Builder builder = new SetSketch.Builder();
        builder.add("70", 1);
        assertThat(builder.build().isRespelt()).isFalse();
        builder.add("070", 2);
        builder.add("70.00", 4);
        assertThat(builder.build().rowsOf(SetSketch.hash("70"))).isEqualTo(7);
        assertThat(builder.build().isRespelt()).isTrue();
    }
}
