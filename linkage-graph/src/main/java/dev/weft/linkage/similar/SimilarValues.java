package dev.weft.linkage.similar;

import dev.weft.adapters.wording.Plurals;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Links columns by their values. The score is the share of the smaller column's values that the larger holds, lowered
 * as their Jaccard similarity falls.
 */
final class SimilarValues {
    /** A share is not estimated from fewer values than this. */
    private static final int LEAST_SAMPLE = 24;

    /** What is left of the score of a tiny column inside a huge one. Numbers and dates often lie there by chance. */
    private static final double KEPT_FOR_TEXT = 0.8;

    private static final double KEPT_FOR_NUMBERS = 0.6;

    /** A pair is compared in full if a first look at this many values reaches this much of the threshold. */
    private static final int FIRST_LOOK = 32;

    private static final double DOUBT = 0.7;

    /** Columns are equal if they have as many values, and the same sample of them. */
    private record Values(long distinct, SetSketch sketch) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Values values
                    && distinct == values.distinct
                    && sketch.size() == values.sketch.size()
                    && Shared.of(sketch, values.sketch).found() == sketch.size();
        }

        @Override
        public int hashCode() {
            return 31 * Long.hashCode(distinct) + sketch.hashCode();
        }
    }

    private SimilarValues() {}

    /** The number of values that differ in more than case and spacing, as far as is known. */
    static long size(ColumnProfile column) {
        return column.sketch().isComplete() ? column.sketch().size() : column.distinct();
    }

    /** Whether two columns of the kind may share values by chance. */
    static boolean isCounted(ColumnProfile column) {
        return column.valueType().isNumber() || column.valueType().isTemporal();
    }

    /** Whether the larger column's sketch reaches far enough to judge the smaller one. */
    static boolean sketchesTell(SetSketch smaller, SetSketch larger) {
        return smaller.hashAt(Math.min(LEAST_SAMPLE, smaller.size()) - 1) <= larger.limit();
    }

    static List<Link> find(List<Member> columns, ValueLookup lookup, Likeness likeness) {
        List<Link> links = new ArrayList<>();
        Map<Values, Member> leaders = new LinkedHashMap<>();
        for (Member member : columns) {
            ColumnProfile column = member.column();
            Member leader = column.sketch().size() == 0
                    ? null
                    : leaders.putIfAbsent(new Values(size(column), column.sketch()), member);
            if (leader != null) {
                links.add(member.linkTo(leader, LinkKind.SIMILAR_VALUES, 1, whyEqual(column)));
            }
        }
        List<Member> groups = leaders.values().stream()
                .filter(leader -> size(leader.column()) > 1)
                .sorted(Comparator.comparingLong(leader -> size(leader.column())))
                .toList();
        List<SetSketch> sketches =
                groups.stream().map(group -> group.column().sketch()).toList();
        int[][] near = NearSets.among(sketches, likeness);
        BestPairs<Shared> best = new BestPairs<>(likeness);
        SmallInLarge.Finding offer = (smaller, larger, shared) -> best.offer(
                smaller,
                larger,
                score(groups.get(smaller).column(), groups.get(larger).column(), shared.share()),
                shared);
        IntStream.range(0, groups.size()).parallel().forEach(at -> {
            for (int other : near[at]) {
                SetSketch smaller = sketches.get(Math.min(at, other));
                SetSketch larger = sketches.get(Math.max(at, other));
                if (sketchesTell(smaller, larger)
                        && Shared.of(smaller, larger, FIRST_LOOK).share() >= likeness.threshold() * DOUBT
                        && (other > at || IntStream.of(near[other]).noneMatch(done -> done == at))) {
                    offer.accept(Math.min(at, other), Math.max(at, other), Shared.of(smaller, larger));
                }
            }
        });
        new SmallInLarge(groups, lookup, likeness).find(offer);
        links.addAll(best.links(groups.size(), pair -> {
            Member smaller = groups.get(pair.first());
            Member larger = groups.get(pair.second());
            String why = why(size(smaller.column()), size(larger.column()), pair.evidence());
            return smaller.linkTo(larger, LinkKind.SIMILAR_VALUES, pair.score(), why);
        }));
        return links;
    }

    /** The score that a link between two columns would have. */
    static double score(ColumnProfile one, ColumnProfile other) {
        ColumnProfile smaller = size(one) <= size(other) ? one : other;
        ColumnProfile larger = size(one) <= size(other) ? other : one;
        return size(smaller) == 0
                ? 0
                : score(
                        smaller,
                        larger,
                        Shared.of(smaller.sketch(), larger.sketch()).share());
    }

    private static double score(ColumnProfile smaller, ColumnProfile larger, double containment) {
        double shared = containment * (double) size(smaller);
        double jaccard = shared / ((double) (size(smaller) + size(larger)) - shared);
        double kept = isCounted(smaller) ? KEPT_FOR_NUMBERS : KEPT_FOR_TEXT;
        return containment * (kept + (1 - kept) * jaccard);
    }

    private static String whyEqual(ColumnProfile column) {
        if (size(column) == 1) {
            return "the same one value";
        }
        return "the same " + Plurals.grouped(size(column)) + " values"
                + (column.sketch().isComplete()
                        ? ""
                        : ", going by " + column.sketch().size() + " of them");
    }

    private static String why(long smaller, long larger, Shared shared) {
        String rest = " values of one column are among the " + Plurals.grouped(larger) + " of the other";
        String sampled = shared.tried() < smaller ? ", going by " + shared.tried() + " of them" : "";
        String share = sampled.isEmpty() ? Integer.toString(shared.found()) : (int) (100 * shared.share()) + "%";
        return (shared.share() == 1 ? "all " : share + " of the ") + Plurals.grouped(smaller) + rest + sampled;
    }
}
