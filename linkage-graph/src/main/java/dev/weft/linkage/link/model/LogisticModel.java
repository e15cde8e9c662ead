package dev.weft.linkage.link.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A model whose log-odds are a sum of terms. As text, each line is a weight and the features that it multiplies. */
public record LogisticModel(List<Term> terms) implements LinkModel {
    private static final Supplier<LogisticModel> SHIPPED = Suppliers.memoize(LogisticModel::load);

    /** A weight times some features. With none, it is the bias. */
    public record Term(double weight, List<Feature> factors) {
        public double of(Features features) {
            double product = weight;
            for (Feature factor : factors) {
                product *= features.get(factor);
            }
            return product;
        }
    }

    /** The model that {@code scripts/benchmark train-foreign-keys} wrote. */
    public static LogisticModel shipped() {
        return SHIPPED.get();
    }

    private static LogisticModel load() {
        try {
            return parse(Resources.toString(Resources.getResource(LogisticModel.class, "foreign-keys.txt"), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static LogisticModel parse(String text) {
        return new LogisticModel(text.lines()
                .filter(line -> !line.startsWith("#"))
                .map(Splitter.on(' ').omitEmptyStrings()::splitToList)
                .map(words -> new Term(
                        Double.parseDouble(words.get(0)),
                        words.stream()
                                .skip(1)
                                .map(word -> Feature.valueOf(word.toUpperCase(Locale.ROOT)))
                                .toList()))
                .toList());
    }

    @Override
    public double score(Features features) {
        double logOdds = 0;
        for (Term term : terms) {
            logOdds += term.of(features);
        }
        return 1 / (1 + Math.exp(-logOdds));
    }

    public String toText() {
        return terms.stream()
                .map(term -> String.format(Locale.ROOT, "%+7.3f", term.weight())
                        + term.factors().stream().map(factor -> " " + factor).collect(joining()) + "\n")
                .collect(joining());
    }
}
