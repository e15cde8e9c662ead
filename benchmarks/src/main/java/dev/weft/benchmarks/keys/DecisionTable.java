package dev.weft.benchmarks.keys;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.linkage.link.model.Feature;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.link.model.LinkModel;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Kohavi's decision table: a few features, each cut into bins, and the share of foreign keys in each cell. Features are
 * added for as long as that lowers the leave-one-out error.
 */
final class DecisionTable implements LinkModel {
    private static final int BINS = 4;

    private final List<Feature> chosen;
    private final Multiset<Long> all = HashMultiset.create();
    private final Multiset<Long> keys = HashMultiset.create();

    private DecisionTable(List<Feature> chosen, List<Labelled> examples) {
        this.chosen = chosen;
        for (Labelled example : examples) {
            long cell = cell(example.features());
            all.add(cell);
            keys.add(cell, example.isKey() ? 1 : 0);
        }
    }

    static DecisionTable train(List<Labelled> examples) {
        DecisionTable best = new DecisionTable(List.of(), examples);
        while (true) {
            List<Feature> chosen = best.chosen;
            DecisionTable wider = Stream.of(Feature.values())
                    .map(feature -> new DecisionTable(
                            Stream.concat(chosen.stream(), Stream.of(feature)).toList(), examples))
                    .min(Comparator.comparingInt(DecisionTable::errors))
                    .orElseThrow();
            if (wider.errors() >= best.errors()) {
                return best;
            }
            best = wider;
        }
    }

    static int bin(Features features, Feature feature) {
        return (int) Math.min(BINS - 1, BINS * features.get(feature));
    }

    private long cell(Features features) {
        long cell = 0;
        for (Feature feature : chosen) {
            cell = BINS * cell + bin(features, feature);
        }
        return cell;
    }

    private int errors() {
        int errors = 0;
        for (Long cell : all.elementSet()) {
            int yes = keys.count(cell);
            int no = all.count(cell) - yes;
            errors += (yes - 1 > no ? 0 : yes) + (yes > no - 1 ? no : 0);
        }
        return errors;
    }

    @Override
    public double score(Features features) {
        long cell = cell(features);
        return keys.count(cell) / (all.count(cell) + 0.1);
    }
}
