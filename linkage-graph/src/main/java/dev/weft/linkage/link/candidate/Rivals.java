package dev.weft.linkage.link.candidate;

import static dev.weft.linkage.link.model.Feature.BETTER_COVERED;
import static dev.weft.linkage.link.model.Feature.BETTER_INCLUDED;
import static dev.weft.linkage.link.model.Feature.BETTER_NAMED;
import static dev.weft.linkage.link.model.Feature.KEY_REFERS;
import static dev.weft.linkage.link.model.Feature.OTHER_COLUMNS;
import static dev.weft.linkage.link.model.Feature.OTHER_KEYS;
import static dev.weft.linkage.link.model.Feature.REFERENCED;
import static dev.weft.linkage.link.model.Feature.TAKEN;
import static dev.weft.linkage.link.model.Feature.UNCLAIMED;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.model.Feature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How a proposal stands among all others. This rests on profiles alone, so it is the same whatever was measured in
 * which run.
 */
final class Rivals {
    private static final double SERIOUS_INCLUSION = 0.8;
    private static final double NAMED = 0.7;

    private final SetMultimap<List<Site>, List<Object>> keysPerColumn = HashMultimap.create();
    private final SetMultimap<List<Site>, List<Object>> columnsPerKey = HashMultimap.create();
    private final Map<List<Site>, Double> bestName = new HashMap<>();
    private final Map<List<Site>, Double> bestCoverage = new HashMap<>();
    private final Map<List<Object>, Double> bestInclusion = new HashMap<>();
    private final Map<List<Site>, Double> referenced = new HashMap<>();
    private final Map<Site, Double> refers = new HashMap<>();
    private final Map<TableName, Double> claimed = new HashMap<>();
    private final Map<List<TableName>, Double> bestBetween = new HashMap<>();

    Rivals(List<Proposal> proposals, Series series) {
        List<Proposal> serious = proposals.stream()
                .filter(Rivals::isSerious)
                .filter(proposal -> !series.areSiblings(
                        proposal.from().name(), proposal.to().name()))
                .toList();
        for (Proposal proposal : serious) {
            keysPerColumn.put(proposal.columns(), inSeries(proposal.key(), series));
            columnsPerKey.put(proposal.key(), inSeries(proposal.columns(), series));
            bestName.merge(proposal.columns(), named(proposal), Math::max);
            bestInclusion.merge(withTarget(proposal), proposal.inclusion(), Math::max);
            bestCoverage.merge(proposal.columns(), proposal.coverage(), Math::max);
            if (!proposal.first().isWithinOneTable()) {
                double byTable = proposal.byTable() * (1 - proposal.weakness());
                bestBetween.merge(tables(proposal), byTable, Math::max);
                referenced.merge(proposal.key(), byTable, Math::max);
                claimed.merge(tables(proposal).get(1), byTable, Math::max);
            }
        }
        for (Proposal proposal : serious) {
            double byTable = proposal.byTable() * (1 - proposal.weakness());
            // A table that points at one of its own children, as a team at its captain, is still their parent.
            if (!proposal.first().isWithinOneTable()
                    && byTable > bestBetween.getOrDefault(Lists.reverse(tables(proposal)), 0.0)) {
                proposal.columns().forEach(column -> refers.merge(column, byTable, Math::max));
            }
        }
    }

    /** The same columns of twelve monthly files are one rival, and not twelve. */
    private static List<Object> inSeries(List<Site> columns, Series series) {
        return List.of(
                series.first(columns.get(0).table().name()),
                columns.stream().map(site -> site.column().name()).toList());
    }

    private static boolean isSerious(Proposal proposal) {
        return proposal.inclusion() >= SERIOUS_INCLUSION;
    }

    /** Of two keys that a column is named after, the one in its own schema is meant. */
    private static double named(Proposal proposal) {
        double name = Math.max(proposal.name(), proposal.first().fitsRole() ? NAMED : 0);
        return proposal.isApart() ? 0.8 * name : name;
    }

    private static List<Object> withTarget(Proposal proposal) {
        return List.of(proposal.columns(), proposal.to().name());
    }

    private static List<TableName> tables(Proposal proposal) {
        return List.of(proposal.from().name(), proposal.to().name());
    }

    void describe(Proposal proposal, Map<Feature, Double> features) {
        List<Site> columns = proposal.columns();
        int own = isSerious(proposal) ? 0 : 1;
        features.put(OTHER_KEYS, Pairing.saturating(keysPerColumn.get(columns).size() + own, 16));
        features.put(
                OTHER_COLUMNS,
                Pairing.saturating(columnsPerKey.get(proposal.key()).size() + own, 32));
        features.put(REFERENCED, referenced.getOrDefault(columns, 0.0));
        features.put(BETTER_NAMED, bestName.getOrDefault(columns, 0.0) - named(proposal));
        features.put(BETTER_COVERED, bestCoverage.getOrDefault(columns, 0.0) - proposal.coverage());
        features.put(
                BETTER_INCLUDED, 10 * (bestInclusion.getOrDefault(withTarget(proposal), 0.0) - proposal.inclusion()));
        features.put(TAKEN, bestBetween.getOrDefault(tables(proposal), 0.0) - proposal.byTable());
        features.put(KEY_REFERS, 1 - proposal.max(part -> 1 - refers.getOrDefault(part.to(), 0.0)));
        features.put(UNCLAIMED, 1 - claimed.getOrDefault(tables(proposal).get(1), 0.0));
    }
}
