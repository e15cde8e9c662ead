package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.real;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.operator.Planning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** The operator of {@link Match#pairs} and {@link Match#pairsOfClusters}. */
final class MatchedPairs extends Matched {
    /** A guess for the time before lowering. From then on the pairs are held, and the planner has their number. */
    private static final double PAIRS_A_ROW = 0.25;

    /** Whether rows that only a chain of pairs connects are a pair too. */
    private final boolean addsChained;

    MatchedPairs(Match match, boolean addsChained, List<RexNode> conditions) {
        super(match, conditions);
        this.addsChained = addsChained;
    }

    @Override
    public Matched given(List<RexNode> wanted) {
        return new MatchedPairs(match(), addsChained, wanted);
    }

    /** The place of each of a side's fields in its input, by its place here. */
    private Map<Integer, Integer> places(int side) {
        Match match = match();
        Map<Integer, Integer> places = new TreeMap<>(Map.of(side, match.width(side)));
        for (int place = 0; place < match.width(side); place++) {
            places.put(Match.FIRST_PAIR_COLUMN + side * match.width(0) + place, place);
        }
        return places;
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        boolean oneToOne = match().clustering() == Match.Clustering.STABLE_MATCHING;
        Filters filters = new Filters(match(), !oneToOne && !addsChained);
        for (int side = 0; side < 2 && planning.optimises(); side++) {
            filters.add(side, conditions, places(side));
        }
        Records records = filters.records(planning);
        List<Map<Integer, Integer>> read = List.of(new TreeMap<>(), new TreeMap<>());
        for (int side = 0; side < 2; side++) {
            for (var place : places(side).entrySet()) {
                if (used.get(place.getKey())) {
                    read.get(side).put(place.getKey(), records.add(side, match().field(side, place.getValue())));
                }
            }
        }
        if (!planning.willRun()) {
            return explained(records, planning);
        }
        Run run = Run.of(records, planning);
        RelBuilder b = Plans.on(addsChained ? withChained(run, records) : run.pairs());
        if (oneToOne) {
            b.push(run.members());
            b.join(
                    JoinRelType.INNER,
                    call("=", b.field(2, 0, Pairs.RIGHT), b.field(2, 1, "record")),
                    call("=", b.field(2, 0, Pairs.LEFT), b.field(2, 1, "root")));
        }
        Map<Integer, RexNode> values = new HashMap<>(Map.of(Pairs.SCORE, b.field(Pairs.SCORE)));
        for (int side = 0; side < 2; side++) {
            int first = b.fields().size();
            b.push(run.records());
            b.join(JoinRelType.INNER, call("=", b.field(2, 0, side), b.field(2, 1, records.number())));
            read.get(side).forEach((field, place) -> values.put(field, b.field(first + place)));
        }
        return shaped(b, values);
    }

    /** The run's pairs, and those of all other records that share a cluster. */
    private static RelNode withChained(Run run, Records records) {
        RelNode members = run.members();
        RelBuilder b = Plans.builder(members.getCluster());
        for (int side = 0; side < 2; side++) {
            b.push(members).push(run.records()).filter(b.field(records.role(side)));
            b.semiJoin(call("=", b.field(2, 0, "record"), b.field(2, 1, records.number())));
        }
        b.join(
                JoinRelType.INNER,
                call("=", b.field(2, 0, "root"), b.field(2, 1, "root")),
                call("<", b.field(2, 0, "record"), b.field(2, 1, "record")));
        b.project(b.field(0), b.field(Clusters.FIELDS.size()), b.field(1));

        b.push(members).push(run.pairs());
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, "record"), b.field(2, 1, Pairs.LEFT)));
        b.aggregate(b.groupKey("root"), b.min("weakest", b.field(Clusters.FIELDS.size() + Pairs.SCORE)));
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, 2), b.field(2, 1, 0)));
        RexNode weakest = b.field("weakest");

        int found = b.fields().size();
        b.push(run.pairs());
        b.join(
                JoinRelType.LEFT,
                call("=", b.field(2, 0, Pairs.LEFT), b.field(2, 1, Pairs.LEFT)),
                call("=", b.field(2, 0, Pairs.RIGHT), b.field(2, 1, Pairs.RIGHT)));
        return b.project(
                        b.field(Pairs.LEFT),
                        b.field(Pairs.RIGHT),
                        call("coalesce", b.field(found + Pairs.SCORE), weakest))
                .build();
    }

    /** A pair is there because of the cells that were compared, so they are compared again where lineage sees it. */
    @Override
    public RelNode traceable() {
        Match match = match();
        RelBuilder b = Plans.on(new Decided(this));
        b.project(b.fields().subList(0, match.isLearned() || addsChained ? Match.FIRST_PAIR_COLUMN : Pairs.SCORE));
        Map<Integer, RexNode> values = new HashMap<>();
        for (int side = 0; side < 2; side++) {
            int first = b.fields().size();
            b.push(match.input(side));
            b.join(JoinRelType.INNER, call("=", b.field(2, 0, side), untraced(b.field(2, 1, match.width(side)))));
            places(side).forEach((field, place) -> values.put(field, b.field(first + place)));
        }
        if (match.isLearned() || addsChained) {
            RexNode chance = restingOn(
                    match.criterion().fields().asList().stream()
                            .map(field -> requireNonNull(values.get(Match.FIRST_PAIR_COLUMN + field)))
                            .toList(),
                    b.field(Pairs.SCORE));
            values.put(Pairs.SCORE, chance);
            return shaped(addsChained ? b : b.filter(call(">=", chance, real(0))), values);
        }
        RexShuttle placed = new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return requireNonNull(values.get(Match.FIRST_PAIR_COLUMN + column.getIndex()));
            }
        };
        RexNode score = WeightedSum.of(match.similarity().score()).accept(placed);
        values.put(Pairs.SCORE, score);
        b.filter(
                match.similarity().isReachedBy(score),
                match.similarity().condition().accept(placed));
        return shaped(b, values);
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return records(rowsOf) * PAIRS_A_ROW;
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        row.add("left_id", Types.nullable(match().id(0).getType()));
        row.add("right_id", Types.nullable(match().id(1).getType()));
        row.add("score", Types.toCalcite(DataType.DOUBLE));
        addColumns(row, 0, "left_");
        addColumns(row, 1, "right_");
        return row.uniquify().build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new MatchedPairs(match().over(inputs), addsChained, conditions);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).itemIf("chained", true, addsChained);
    }
}
