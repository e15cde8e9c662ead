package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** The operator of {@link Match#clusters}. */
final class MatchedClusters extends Matched {
    MatchedClusters(Match match, List<RexNode> conditions) {
        super(match, conditions);
    }

    @Override
    public Matched given(List<RexNode> wanted) {
        return new MatchedClusters(match(), wanted);
    }

    /** The place of each of an input's columns there, by its place here. */
    private Map<Integer, Integer> places(int side) {
        Match match = match();
        Map<Integer, Integer> places = new TreeMap<>();
        for (int place = 0; place < match.width(side); place++) {
            places.put(Match.FIRST_COLUMN + side * match.width(0) + place, place);
        }
        return places;
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        Match match = match();
        Records records = (planning.optimises() ? filters() : new Filters(match, false)).records(planning);
        Map<Integer, Integer> read =
                new TreeMap<>(Map.of(Match.SIDE, records.side(), Match.ROW_ID, records.add(rowId())));
        for (int side = 0; side < getInputs().size(); side++) {
            for (var place : places(side).entrySet()) {
                if (used.get(place.getKey())) {
                    read.put(place.getKey(), records.add(side, match.field(side, place.getValue())));
                }
            }
        }
        int rowId = records.add(rowId());
        Map<Integer, RexNode> values = new HashMap<>();
        RelBuilder b = Plans.builder(getCluster());
        if (planning.optimises() && !used.get(Match.CLUSTER_ID) && !used.get(Match.SIZE)) {
            planning.explain("match " + match.name() + ": nothing is compared, since the query uses no cluster");
            b.push(records.build());
        } else if (!planning.willRun()) {
            return explained(records, planning);
        } else {
            Run run = Run.of(records, planning);
            b.push(run.records());
            int first = b.fields().size();
            b.push(run.members()).push(run.records());
            b.join(JoinRelType.INNER, call("=", b.field(2, 0, "root"), b.field(2, 1, records.number())));
            int root = Clusters.FIELDS.size();
            b.project(b.field(0), clusterId(b.field(root + records.side()), b.field(root + rowId)), b.field(2));
            b.join(JoinRelType.LEFT, call("=", b.field(2, 0, records.number()), b.field(2, 1, 0)));
            values.put(
                    Match.CLUSTER_ID,
                    call("coalesce", b.field(first + 1), clusterId(b.field(records.side()), b.field(rowId))));
            values.put(Match.SIZE, call("coalesce", b.field(first + 2), Literals.of(1L, DataType.BIGINT)));
        }
        read.forEach((field, place) -> values.put(field, b.field(place)));
        return shaped(b, values);
    }

    private Filters filters() {
        Filters filters = new Filters(match(), false);
        if (!match().links()) {
            Map<Integer, Integer> own = places(0);
            own.put(Match.ROW_ID, match().width(0));
            filters.add(0, conditions, own);
            // A cluster's id is that of another of its rows.
            filters.add(1, conditions, Map.of(Match.CLUSTER_ID, match().width(0)));
            return filters;
        }
        for (int side = 0; side < 2; side++) {
            ImmutableBitSet columns = ImmutableBitSet.of(places(side).keySet());
            // A condition that NULL meets also wants the other input's rows, whatever their keys.
            filters.add(
                    side,
                    conditions.stream()
                            .filter(condition -> Strong.isNotTrue(condition, columns))
                            .toList(),
                    places(side));
        }
        return filters;
    }

    /** Which cluster a row is in rests on those of its cells that were compared, or that chose its candidates. */
    @Override
    public RelNode traceable() {
        Match match = match();
        RelBuilder b = Plans.on(new Decided(this));
        b.project(b.fields().subList(0, Match.FIRST_COLUMN));
        Map<Integer, RexNode> values = new HashMap<>();
        List<RexNode> deciding = new ArrayList<>();
        for (int side = 0; side < getInputs().size(); side++) {
            int first = b.fields().size();
            b.push(match.input(side));
            RexNode sameRow = call("=", b.field(2, 0, Match.ROW_ID), untraced(RexUtil.shift(rowId().of(side), first)));
            if (match.links()) {
                b.join(
                        JoinRelType.LEFT,
                        sameRow,
                        call("=", b.field(2, 0, Match.SIDE), Literals.text(Match.SIDES.get(side))));
            } else {
                b.join(JoinRelType.INNER, sameRow);
            }
            places(side).forEach((field, place) -> values.put(field, b.field(first + place)));
            match.deciding(side)
                    .forEach(place ->
                            deciding.add(RexInputRef.of(first + place, b.peek().getRowType())));
        }
        IntStream.range(0, Match.FIRST_COLUMN).forEach(field -> values.put(field, b.field(field)));
        for (int field : List.of(Match.CLUSTER_ID, Match.SIZE)) {
            values.put(field, restingOn(deciding, b.field(field)));
        }
        return shaped(b, values);
    }

    /** The ids of both inputs in one type. */
    private Key rowId() {
        RexNode left = match().id(0);
        RexNode right = match().id(1);
        return Types.same(left.getType(), right.getType())
                ? new Key(left, right)
                : new Key(asText(left), asText(right));
    }

    private RexNode clusterId(RexNode side, RexNode id) {
        return match().links() ? call("||", call("||", side, Literals.text(":")), asText(id)) : id;
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return records(rowsOf);
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataType text = Types.toCalcite(DataType.TEXT);
        RelDataType id = Types.nullable(rowId().left().getType());
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        row.add("cluster_id", match().links() ? text : id).add("side", text).add("row_id", id);
        row.add("cluster_size", Types.toCalcite(DataType.BIGINT));
        for (int side = 0; side < getInputs().size(); side++) {
            addColumns(row, side, match().links() ? Match.SIDES.get(side) + "_" : "");
        }
        return row.uniquify().build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new MatchedClusters(match().over(inputs), conditions);
    }
}
