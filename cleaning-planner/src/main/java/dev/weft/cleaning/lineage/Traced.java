package dev.weft.cleaning.lineage;

import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * A plan with the same rows as the one that it was made from, and with more columns, which carry lineage.
 *
 * @param width the number of original columns, which come first
 * @param lineages for each question that was asked, the factors of its answer
 */
record Traced(RelNode plan, int width, List<List<Factor>> lineages) {
    /** A plan that has the original's columns, and then the answer to each question. */
    static Traced endingInAnswers(RelNode plan, RelNode original) {
        Traced bare = new Traced(plan, original.getRowType().getFieldCount(), List.of());
        List<List<Factor>> lineages = IntStream.range(0, bare.carried().size())
                .mapToObj(place -> List.<Factor>of(new Factor.Answer(place)))
                .toList();
        return new Traced(shaped(plan, original, bare.originals(), bare.carried()), bare.width(), lineages);
    }

    /** Projects columns with just the names and types of the original's, on which operators above rely, then more. */
    static RelNode shaped(RelNode input, RelNode original, List<RexNode> columns, List<RexNode> more) {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        List<RexNode> expressions = new ArrayList<>();
        for (RelDataTypeField field : original.getRowType().getFieldList()) {
            row.add(field);
            expressions.add(typed(columns.get(field.getIndex()), field.getType()));
        }
        Set<String> names = new HashSet<>(original.getRowType().getFieldNames());
        for (RexNode expression : more) {
            row.add(SqlValidatorUtil.uniquify("lineage", names, SqlValidatorUtil.EXPR_SUGGESTER), expression.getType());
            expressions.add(expression);
        }
        return LogicalProject.create(input, List.of(), expressions, row.build(), Set.of());
    }

    static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    /** Adds values to those that are carried, and returns a factor for each. */
    static List<Factor> carry(List<RexNode> values, List<RexNode> carried) {
        return values.stream()
                .<Factor>map(value -> new Factor.Answer(place(value, carried)))
                .toList();
    }

    /** Where a value is among those that are carried, to which it is added if need be. */
    static int place(RexNode value, List<RexNode> carried) {
        if (!carried.contains(value)) {
            carried.add(value);
        }
        return carried.indexOf(value);
    }

    List<RexNode> originals() {
        return Plans.on(plan).fields().subList(0, width);
    }

    List<RexNode> carried() {
        List<RexNode> fields = Plans.on(plan).fields();
        return fields.subList(width, fields.size());
    }

    /**
     * Adds worked-out answers to the lineages.
     *
     * @param wider this plan, perhaps with more columns, on which the answers are expressions
     * @param answers those to add to each lineage; lineages beyond them are dropped
     */
    Traced times(RelNode wider, List<List<RexNode>> answers) {
        List<RexNode> added = answers.stream().flatMap(List::stream).distinct().toList();
        int first = carried().size();
        List<List<Factor>> longer = new ArrayList<>();
        for (int question = 0; question < answers.size(); question++) {
            List<Factor> factors = new ArrayList<>(lineages.get(question));
            answers.get(question).forEach(answer -> factors.add(new Factor.Answer(first + added.indexOf(answer))));
            longer.add(factors);
        }
        return new Traced(
                added.isEmpty() ? plan : shaped(wider, plan, Plans.on(plan).fields(), added), width, longer);
    }

    /** Drops all lineages but the first ones. With none left nothing is carried, as operators above expect. */
    Traced keeping(int questions, RelNode original) {
        return new Traced(
                questions == 0 ? shaped(plan, original, originals(), List.of()) : plan,
                width,
                lineages.subList(0, questions));
    }

    /** The columns of the plan that answer the last question, which is of {@link Measure#IDENTITY}. */
    List<Integer> identity() {
        return lineages.get(lineages.size() - 1).stream()
                .map(factor -> width + ((Factor.Answer) factor).place())
                .toList();
    }

    /** An order that begins with these keys and leaves no choice: it goes on by the row's identity, then its values. */
    RelCollation totalOrder(List<RelFieldCollation> keys) {
        Map<Integer, RelFieldCollation> order = new LinkedHashMap<>();
        keys.forEach(key -> order.putIfAbsent(key.getFieldIndex(), key));
        Stream.concat(identity().stream(), IntStream.range(0, width).boxed())
                .forEach(column -> order.putIfAbsent(column, new RelFieldCollation(column)));
        return RelCollations.of(List.copyOf(order.values()));
    }

    /** The same lineage on another plan with the same columns. */
    Traced with(RelNode other) {
        return new Traced(other, width, lineages);
    }
}
