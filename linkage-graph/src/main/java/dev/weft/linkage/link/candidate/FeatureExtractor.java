package dev.weft.linkage.link.candidate;

import dev.weft.linkage.link.model.Feature;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Describes a proposal by its {@link Features}. It weighs nothing: that is the model's job. */
public final class FeatureExtractor {
    private static final long[] SMALL_NUMBERS = LongStream.range(0, 128)
            .map(number -> SetSketch.hash(Long.toString(number)))
            .toArray();

    private final Rivals rivals;

    public FeatureExtractor(List<Proposal> all, Series series) {
        rivals = new Rivals(all, series);
    }

    public Features of(Proposal proposal, Containment containment) {
        Map<Feature, Double> features = new EnumMap<>(Feature.class);
        names(proposal, features);
        values(proposal, containment, features);
        structure(proposal, features);
        rivals.describe(proposal, features);
        return new Features(features);
    }

    private static void names(Proposal proposal, Map<Feature, Double> features) {
        features.put(Feature.NAME, proposal.name());
        features.put(Feature.TABLE_NAME, proposal.byTable());
        features.put(
                Feature.REFERENCE_NAME, proposal.mean(part -> part.from().name().asReference()));
        features.put(
                Feature.QUANTITY_NAME,
                proposal.mean(part -> flag(part.from().name().isQuantity())));
        features.put(
                Feature.OPAQUE_NAME,
                proposal.mean(part -> flag(part.from().name().isOpaque())));
        features.put(Feature.ROLE_NAME, proposal.max(part -> flag(part.fitsRole())));
        features.put(Feature.WEAK_PART, proposal.weakness());
    }

    private static void values(Proposal proposal, Containment containment, Map<Feature, Double> features) {
        long used = containment.keysUsed();
        long keys = proposal.to().rows();
        features.put(Feature.DANGLING, (1 - containment.inclusion()) / (1 - Containment.LEAST));
        features.put(Feature.DISTINCT, Pairing.saturating(used, 200));
        features.put(Feature.COVERAGE, (double) used / (double) Math.max(1, keys));
        features.put(Feature.RARITY, proposal.max(Pairing::rarity));
        features.put(Feature.OUT_OF_RANGE, proposal.mean(FeatureExtractor::outOfRange));
        features.put(Feature.LOW_END, proposal.mean(FeatureExtractor::lowEnd));
        features.put(Feature.LENGTH_DIFFERENCE, proposal.mean(FeatureExtractor::lengthDifference));
    }

    private static void structure(Proposal proposal, Map<Feature, Double> features) {
        Site column = proposal.first().from();
        TableProfile target = proposal.to();
        boolean single = !proposal.isCompound();
        boolean self = proposal.first().isWithinOneTable();
        double ratio = (double) (column.table().rows() + 1) / (double) (target.rows() + 1);
        features.put(Feature.SIZE_RATIO, 0.5 + Math.log10(ratio) / 4);
        features.put(Feature.KEY_RANK, single ? proposal.first().to().keyRank() : compoundRank(target, proposal));
        if (single && !self && !column.isOwnKey()) {
            Pairing only = proposal.first();
            features.put(
                    Feature.PLAIN_REFERENCE,
                    Math.pow(only.byTable() * only.to().keyRank(), 2)
                            * column.name().asReference());
        }
        features.put(Feature.NAMESAKE, flag(single && proposal.first().isNamesake()));
        features.put(Feature.OWN_KEY, flag(single && column.isOwnKey()));
        features.put(Feature.UNIQUE, flag(single && column.isNearlyUnique()));
        features.put(Feature.COUNTER, flag(single && column.isCounter()));
        features.put(Feature.SELF, flag(self));
        features.put(
                Feature.ROOTS,
                flag(self) * proposal.max(part -> flag(part.from().column().nulls() > 0)));
        features.put(Feature.APART, flag(proposal.isApart()));
        features.put(Feature.COMPOUND, flag(!single));
    }

    private static double compoundRank(TableProfile table, Proposal proposal) {
        List<String> key =
                proposal.key().stream().map(site -> site.column().name()).toList();
        boolean leads =
                table.ownColumns().map(ColumnProfile::name).limit(key.size()).allMatch(key::contains);
        return leads || key.equals(table.primaryKey()) ? 1 : 0.3;
    }

    private static double outOfRange(Pairing part) {
        return part.from()
                .range()
                .flatMap(own -> part.to().range().map(key -> {
                    double shared = Math.min(own.max(), key.max()) - Math.max(own.min(), key.min()) + 1;
                    return 1 - Math.max(0, shared) / key.width();
                }))
                .orElse(0.0);
    }

    /** Unlike the range, this counts rows, so a few wild values do not move it. */
    private static double lowEnd(Pairing part) {
        ColumnProfile column = part.from().column();
        long end = part.to()
                .range()
                .map(key -> (long) Math.min(SMALL_NUMBERS.length - 1, key.min() - 1 + key.width() / 4))
                .orElse(-1L);
        long rows = 0;
        for (int number = 0; number <= end; number++) {
            rows += column.sketch().rowsOf(SMALL_NUMBERS[number]);
        }
        // A quarter of the rows belong there.
        return Math.max(0, (double) rows / (double) Math.max(1, column.values()) - 0.25) / 0.75;
    }

    private static double lengthDifference(Pairing part) {
        if (part.to().range().isPresent()) {
            return 0;
        }
        double own = length(part.from().column());
        double key = length(part.to().column());
        return Math.abs(own - key) / Math.max(1, Math.max(own, key));
    }

    private static double length(ColumnProfile column) {
        return column.frequent().stream()
                .mapToInt(value -> value.value().strip().length())
                .average()
                .orElse(0);
    }

    private static double flag(boolean holds) {
        return holds ? 1 : 0;
    }
}
