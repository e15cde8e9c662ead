package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** What the two operators of a match have in common. */
abstract class Matched extends CleaningOperator {
    /** A comparison of two rows costs about as much as reading this many. */
    private static final double COMPARISON = 5;

    /** About how many candidates a learned match has for each row. */
    private static final double NEIGHBOURS = 10;

    private final Match declared;
    final List<RexNode> conditions;

    Matched(Match match, List<RexNode> conditions) {
        super(match.input(0).getCluster(), match.inputs());
        this.declared = match;
        this.conditions = conditions.stream()
                .filter(condition -> !SubQuery.occursIn(condition))
                .toList();
    }

    @Override
    public abstract Matched given(List<RexNode> wanted);

    Match match() {
        return declared.over(getInputs());
    }

    /** Adds a side's columns to a row type. A name that is taken gets a number. */
    void addColumns(RelDataTypeFactory.Builder row, int side, String prefix) {
        for (int place = 0; place < declared.width(side); place++) {
            row.add(
                    prefix + declared.columnName(side, place),
                    Types.nullable(declared.field(side, place).getType()));
        }
    }

    /** Gives the values this operator's names and types. A field that has none is not used. */
    RelNode shaped(RelBuilder b, Map<Integer, RexNode> values) {
        List<RexNode> fields = new ArrayList<>();
        for (RelDataTypeField field : getRowType().getFieldList()) {
            RexNode value = values.getOrDefault(field.getIndex(), Literals.REX.makeNullLiteral(field.getType()));
            fields.add(typed(value, field.getType()));
        }
        return b.project(fields, getRowType().getFieldNames(), true).build();
    }

    /** For a plan that is only explained: one that fetches what the match would, once, and names its result. */
    RelNode explained(Records records, Planning planning) {
        // It asks the records for what is compared.
        Object unused = declared.isLearned() ? new LearnedPairs(records) : new Pairs(records);
        RelBuilder b = Plans.on(records.build());
        // Something must use every value, or it would be trimmed from the fragments that are shown.
        b.filter(call("is not null", Function.call("row_text", Types.toCalcite(DataType.TEXT), b.fields())));
        RelNode none = new LocalScan(getCluster(), getRowType(), new LocalScan.Held("matched"), rows(planning::rows));
        return Plans.on(none).push(b.build()).semiJoin(b.literal(true)).build();
    }

    /** The value, which to lineage now rests on these cells as well. */
    static RexNode restingOn(List<RexNode> cells, RexNode value) {
        RexNode always = call(">=", call("num_nulls", cells), Literals.integer(0));
        return cells.isEmpty() ? value : call("case", always, value, Literals.untypedNull());
    }

    double records(ToDoubleFunction<RelNode> rowsOf) {
        return getInputs().stream().mapToDouble(rowsOf).sum();
    }

    /** Nothing is known of the keys here, so a block is taken to have the square root of the rows. */
    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        double records = records(rowsOf);
        double partners = declared.passes().stream()
                .mapToDouble(pass -> pass instanceof Pass.Neighbourhood sorted
                        ? sorted.window() - 1
                        : (pass.keys().isEmpty() ? records : Math.sqrt(records)) / 2)
                .sum();
        return records * (1 + COMPARISON * (declared.isLearned() ? NEIGHBOURS : partners));
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("match", declared.name()).item("conditions", conditions);
    }
}
