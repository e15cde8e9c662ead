package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.data.Corpus;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * What two records say of one attribute, for a person to read.
 *
 * @param likeness from 0 to 1: of their spelling, or of their trigrams if that is more. Empty if a value is missing.
 */
public record Comparison(Attribute attribute, Optional<String> left, Optional<String> right, OptionalDouble likeness) {
    static Comparison of(Corpus corpus, Attribute attribute, int left, int right) {
        return new Comparison(
                attribute,
                shown(corpus, attribute, left),
                shown(corpus, attribute, right),
                likeness(attribute.text(corpus, left), attribute.text(corpus, right)));
    }

    private static OptionalDouble likeness(String one, String other) {
        if (one.isEmpty() || other.isEmpty()) {
            return OptionalDouble.empty();
        }
        double trigrams = Cut.dice(Cut.TRIGRAMS.terms(one), Cut.TRIGRAMS.terms(other));
        boolean spelt = Math.max(one.length(), other.length()) <= EditDistance.LONGEST;
        return OptionalDouble.of(
                spelt
                        ? Math.max(trigrams, EditDistance.likeness(Plain.squeezed(one), Plain.squeezed(other)))
                        : trigrams);
    }

    private static Optional<String> shown(Corpus corpus, Attribute attribute, int record) {
        return Optional.of(attribute.columns(corpus, record).stream()
                        .map(column -> corpus.value(record, column))
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" ")))
                .filter(text -> !text.isEmpty());
    }
}
