package dev.weft.benchmarks.keys.data;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded choices and made-up values. */
record Chance(Random random) {
    boolean of(double probability) {
        return random.nextDouble() < probability;
    }

    /** From the least to the most, both included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    /** The same, with each order of magnitude as likely as any other. */
    int size(int least, int most) {
        return (int) Math.round(least * Math.pow((double) most / least, random.nextDouble()));
    }

    <T> T among(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String among(String choices) {
        return among(Splitter.onPattern("\\s+").splitToList(choices));
    }

    String word() {
        return IntStream.range(0, between(2, 4))
                .mapToObj(unused -> among("b ch d f g k l m n p r s st t v z") + among("a e i o u ar en"))
                .collect(Collectors.joining());
    }

    String properName() {
        String word = word();
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    String letters(int count) {
        return IntStream.range(0, count)
                .mapToObj(unused -> Character.toString('A' + random.nextInt(26)))
                .collect(Collectors.joining());
    }

    /** Picks rows of a parent table in one of the ways that references do: evenly, with favourites, or only a few. */
    IntSupplier rowsOf(int rows) {
        List<Integer> used = IntStream.range(0, rows).boxed().collect(Collectors.toCollection(ArrayList::new));
        int reach = of(0.66) ? rows : of(0.5) ? between((rows + 3) / 4, rows) : size(1, (rows + 3) / 4);
        if (of(0.6)) {
            Collections.shuffle(used, random);
        }
        double skew = of(0.6) ? 1 : between(2, 4);
        return () -> used.get((int) (reach * Math.pow(random.nextDouble(), skew)));
    }
}
