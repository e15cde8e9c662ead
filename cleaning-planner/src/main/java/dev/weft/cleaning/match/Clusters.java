package dev.weft.cleaning.match;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Joins records into clusters as their pairs stream by, in four bytes a record. A cluster's root is its first record.
 * Paths are halved as they are walked, so a long chain takes no more passes than a short one.
 */
final class Clusters {
    static final int MOST_RECORDS = 50_000_000;
    static final List<Field> FIELDS = List.of(
            new Field("record", DataType.BIGINT),
            new Field("root", DataType.BIGINT),
            new Field("size", DataType.BIGINT));

    private final boolean oneToOne;

    /** For a root, minus the number of other records in its cluster. */
    private final int[] parents;

    private Clusters(boolean oneToOne, int records) {
        this.oneToOne = oneToOne;
        parents = new int[records + 1];
    }

    /**
     * Both rows of a pair rank it by the same score, so taking the best pair of two free rows again and again gives the
     * stable matching.
     */
    static Clusters of(Match match, long records, RelNode pairs, PlanRunner runner) {
        if (records > MOST_RECORDS) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The match %s would cluster %,d rows, and the limit is %,d. Filter by a blocking key.",
                            match.name(),
                            records,
                            MOST_RECORDS));
        }
        Clusters clusters = new Clusters(match.clustering() == Match.Clustering.STABLE_MATCHING, (int) records);
        RelBuilder b = Plans.on(pairs);
        if (clusters.oneToOne) {
            b.sort(bestFirst(b));
        }
        try (Rows rows = runner.run(b.build())) {
            while (rows.next()) {
                clusters.join(number(rows.get(Pairs.LEFT)), number(rows.get(Pairs.RIGHT)));
            }
        }
        return clusters;
    }

    /** The order in which the pairs on top of a builder get their records. */
    static List<RexNode> bestFirst(RelBuilder pairs) {
        return List.of(pairs.desc(pairs.field(Pairs.SCORE)), pairs.field(Pairs.LEFT), pairs.field(Pairs.RIGHT));
    }

    private static int number(@Nullable Object value) {
        return ((Number) requireNonNull(value)).intValue();
    }

    private void join(int left, int right) {
        int first = Math.min(root(left), root(right));
        int second = Math.max(root(left), root(right));
        if (first != second && (!oneToOne || size(first) + size(second) == 2)) {
            parents[first] -= size(second);
            parents[second] = first;
        }
    }

    private int root(int record) {
        int at = record;
        while (parents[at] > 0) {
            if (parents[parents[at]] > 0) {
                parents[at] = parents[parents[at]];
            }
            at = parents[at];
        }
        return at;
    }

    /** The number of records in a record's cluster. */
    private int size(int record) {
        return 1 - parents[root(record)];
    }

    /** The {@link #FIELDS} of each record that is not alone. */
    Rows members() {
        Iterable<List<Long>> members = () -> IntStream.range(1, parents.length)
                .filter(record -> parents[record] != 0)
                .mapToObj(record -> List.of((long) record, (long) root(record), (long) size(record)))
                .iterator();
        return Rows.of(FIELDS, members);
    }
}
