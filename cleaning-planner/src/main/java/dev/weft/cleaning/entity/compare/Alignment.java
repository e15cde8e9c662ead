package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.compare.Attribute.Kind;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.MatchTerms;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns that are compared with each other. The others count only as a part of the whole record.
 *
 * @param attributes those that the user named, and then those that best tell records apart
 */
public record Alignment(List<Attribute> attributes) {
    /** The share of values that must read as numbers or dates for all to be taken so. */
    private static final double MOSTLY = 0.8;

    private static final double FEW_WORDS = 2.5;

    public static Alignment of(Corpus corpus, MatchTerms terms) {
        List<InputPairing.Group> groups = corpus.links()
                ? InputPairing.of(corpus, terms.compared())
                : IntStream.range(0, corpus.inputs().get(0).columns().size())
                        .mapToObj(column -> new InputPairing.Group(column, column))
                        .toList();
        List<Attribute> attributes =
                groups.stream().map(group -> attribute(corpus, group)).toList();
        Map<Attribute, Double> worth = attributes.stream()
                .collect(Collectors.toMap(
                        attribute -> attribute,
                        attribute -> isNamed(attribute, terms)
                                ? Double.MAX_VALUE
                                : Sample.of(corpus, attribute).information()));
        return new Alignment(attributes.stream()
                .sorted(Comparator.comparing(worth::get, Comparator.reverseOrder()))
                .toList());
    }

    /** How two records compare, attribute by attribute. */
    public List<Comparison> evidence(Corpus corpus, int left, int right) {
        return attributes.stream()
                .map(attribute -> Comparison.of(corpus, attribute, left, right))
                .toList();
    }

    private static boolean isNamed(Attribute attribute, MatchTerms terms) {
        return terms.compared().stream().anyMatch(pair -> attribute.left().contains(pair.left()));
    }

    private static Attribute attribute(Corpus corpus, InputPairing.Group group) {
        String left = names(corpus.inputs().get(0), group.left());
        String right = names(corpus.inputs().get(corpus.inputs().size() - 1), group.right());
        String name = left.equals(right) ? left : left + " ~ " + right;
        return Stream.of(Kind.DATE, Kind.NUMBER, Kind.SHORT_TEXT, Kind.TEXT)
                .map(kind -> new Attribute(name, kind, group.left(), group.right()))
                .filter(attribute -> fits(corpus, attribute))
                .findFirst()
                .orElseThrow();
    }

    private static boolean fits(Corpus corpus, Attribute attribute) {
        return switch (attribute.kind()) {
            case DATE, NUMBER -> {
                long read = Arrays.stream(Sample.records(corpus))
                        .filter(record -> !Double.isNaN(attribute.quantity(corpus, record)))
                        .count();
                yield attribute.left().size() + attribute.right().size() == 2
                        && read > MOSTLY * Sample.of(corpus, attribute).texts().size();
            }
            case SHORT_TEXT -> Sample.of(corpus, attribute).meanWords() <= FEW_WORDS;
            case TEXT, RECORD -> true;
        };
    }

    private static String names(Corpus.Input input, List<Integer> columns) {
        return columns.stream()
                .map(column -> input.columns().get(column).name())
                .collect(Collectors.joining(" + "));
    }
}
