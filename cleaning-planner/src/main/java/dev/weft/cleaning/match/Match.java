package dev.weft.cleaning.match;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Duplicate detection in one input, or record linkage between two. The left row of a pair is side 0 and the right row
 * side 1; with one input, the left is the one with the lesser id.
 *
 * @param inputs each has its columns, and then its row id
 * @param passes at least one, or none if the criterion is {@link Learned}
 */
public record Match(String name, List<RelNode> inputs, Criterion criterion, List<Pass> passes, Clustering clustering) {
    /** How pairs become clusters. */
    public enum Clustering {
        TRANSITIVE_CLOSURE,
        STABLE_MATCHING
    }

    /** The places of the first fields of {@link #clusters}. */
    public static final int CLUSTER_ID = 0;

    public static final int SIDE = 1;
    public static final int ROW_ID = 2;
    public static final int SIZE = 3;
    public static final int FIRST_COLUMN = 4;

    /** The place in {@link #pairs} of the left row's first column. */
    public static final int FIRST_PAIR_COLUMN = 3;

    /** The values of {@code side}. */
    public static final List<String> SIDES = List.of("left", "right");

    /** The same match over other rows of the same types. */
    Match over(List<RelNode> rows) {
        return new Match(name, List.copyOf(rows), criterion, passes, clustering);
    }

    /** {@code left_id}, {@code right_id} and {@code score}, then the columns of the left row and of the right. */
    public RelNode pairs() {
        return new MatchedPairs(this, false, List.of());
    }

    /**
     * As {@link #pairs}, with every two rows of a cluster; of two inputs, every left row with every right one. Two that
     * only a chain connects score as their cluster's weakest pair.
     */
    public RelNode pairsOfClusters() {
        return new MatchedPairs(this, !isLearned() && clustering == Clustering.TRANSITIVE_CLOSURE, List.of());
    }

    /**
     * One row for each row of the inputs, also for those that match nothing: {@code cluster_id}, {@code side}, {@code
     * row_id}, {@code cluster_size}, and then the columns of each input, which are NULL in a row of the other. A cluster
     * is named after its first row, so its id does not depend on other clusters.
     */
    public RelNode clusters() {
        return new MatchedClusters(this, List.of());
    }

    /**
     * The columns that are equal throughout a cluster, each as its place in every input. Filtering the inputs alike on
     * these keeps or drops whole clusters, and changes none.
     */
    public List<List<Integer>> sharedColumns() {
        return sharedKeys().stream()
                .filter(key -> key.left() instanceof RexInputRef && key.right() instanceof RexInputRef)
                .map(key -> IntStream.range(0, inputs.size())
                        .mapToObj(side -> ((RexInputRef) key.of(side)).getIndex())
                        .toList())
                .toList();
    }

    /** The keys by which every pass blocks, if they are exact. */
    List<Key> sharedKeys() {
        return passes.stream()
                .limit(1)
                .flatMap(pass -> pass.keys().stream())
                .filter(key -> passes.stream()
                        .allMatch(pass ->
                                pass instanceof Pass.Blocking && pass.keys().contains(key)))
                .filter(Key::isExact)
                .toList();
    }

    /** The columns of an input that are compared, or are in a key. */
    ImmutableBitSet deciding(int input) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        for (int field : criterion.fields()) {
            int side = field < width(0) ? 0 : 1;
            if (side == input || !links()) {
                columns.set(field - side * width(0));
            }
        }
        passes.forEach(pass -> pass.keys().forEach(key -> columns.addAll(RelOptUtil.InputFinder.bits(key.of(input)))));
        return columns.build();
    }

    /** The names of those columns. */
    public List<String> decidingColumns(int input) {
        return deciding(input).asList().stream()
                .map(place -> columnName(input, place))
                .toList();
    }

    boolean isLearned() {
        return criterion instanceof Learned;
    }

    /** The criterion of a match that is not learned. */
    Similarity similarity() {
        return (Similarity) criterion;
    }

    boolean links() {
        return inputs.size() == 2;
    }

    RelNode input(int side) {
        return inputs.get(links() ? side : 0);
    }

    /** The number of a side's columns, which is also the place of its id. */
    int width(int side) {
        return input(side).getRowType().getFieldCount() - 1;
    }

    RexInputRef field(int side, int place) {
        return RexInputRef.of(place, input(side).getRowType());
    }

    RexInputRef id(int side) {
        return field(side, width(side));
    }

    String columnName(int side, int place) {
        return input(side).getRowType().getFieldNames().get(place);
    }

    /** An expression on the columns of a pair as one on a side's row, if it reads that row alone. */
    Optional<RexNode> onSide(int side, RexNode term) {
        ImmutableBitSet fields = RelOptUtil.InputFinder.bits(term);
        int first = side * width(0);
        return !fields.isEmpty()
                        && ImmutableBitSet.range(first, first + width(side)).contains(fields)
                ? Optional.of(RexUtil.shift(term, -first))
                : Optional.empty();
    }
}
