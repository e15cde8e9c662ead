package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.data.Corpus;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The values that some columns have in a sample of the records, as {@link Plain} text and without the missing ones. */
record Sample(int records, List<String> texts) {
    private static final int SIZE = 1000;

    /** Records spread evenly over an input. */
    static int[] records(Corpus corpus, int input, int most) {
        int rows = corpus.inputs().get(input).rows().size();
        int size = Math.min(rows, most);
        return IntStream.range(0, size)
                .map(at -> corpus.first(input) + (int) ((long) at * rows / size))
                .toArray();
    }

    static int[] records(Corpus corpus) {
        return IntStream.range(0, corpus.inputs().size())
                .flatMap(input -> Arrays.stream(records(corpus, input, SIZE)))
                .toArray();
    }

    static Sample of(Corpus corpus, Attribute attribute) {
        int[] records = records(corpus);
        return new Sample(
                records.length,
                Arrays.stream(records)
                        .mapToObj(record -> attribute.text(corpus, record))
                        .filter(text -> !text.isEmpty())
                        .toList());
    }

    double share(Predicate<String> test) {
        return texts.stream().filter(test).count() / Math.max(1.0, texts.size());
    }

    double meanWords() {
        return texts.stream()
                .mapToInt(text -> Cut.WORDS.terms(text).length)
                .average()
                .orElse(0);
    }

    /** How well the values tell records apart: their entropy, with nothing for a missing one. */
    double information() {
        Map<String, Long> counts = texts.stream().collect(Collectors.groupingBy(text -> text, Collectors.counting()));
        return counts.values().stream()
                .mapToDouble(count -> count * Math.log((double) texts.size() / count) / records)
                .sum();
    }
}
