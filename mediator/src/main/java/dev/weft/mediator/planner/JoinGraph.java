package dev.weft.mediator.planner;

import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** A tree of inner joins as a list of inputs and conditions. Fields are numbered through all the inputs in turn. */
final class JoinGraph {
    private final List<RelNode> inputs = new ArrayList<>();
    private final List<RexNode> fields = new ArrayList<>();
    private final List<RexNode> conditions = new ArrayList<>();

    /** Sets of fields that are all equal. Any two of a set can join their inputs, though the query did not say so. */
    private final List<Set<Integer>> equalFields = new ArrayList<>();

    private final List<RexNode> outputs;

    JoinGraph(RelNode root) {
        outputs = add(root);
    }

    static boolean isInnerJoin(RelNode node) {
        return node instanceof Join join
                && join.getJoinType() == JoinRelType.INNER
                && RexUtil.isDeterministic(join.getCondition());
    }

    private static boolean leadsToJoin(RelNode node) {
        return isInnerJoin(node) || (Nodes.isTransparent(node) && leadsToJoin(node.getInput(0)));
    }

    /** Returns the node's fields in the graph's terms. */
    private List<RexNode> add(RelNode node) {
        if (!leadsToJoin(node)) {
            List<RexNode> own = Nodes.fields(node).stream()
                    .map(field -> Terms.shift(field, fields.size()))
                    .toList();
            inputs.add(node);
            fields.addAll(own);
            return own;
        }
        List<RexNode> below = new ArrayList<>();
        node.getInputs().forEach(input -> below.addAll(add(input)));
        List<RexNode> terms = Nodes.expressions(node).stream()
                .map(term -> Terms.substitute(term, below))
                .toList();
        if (node instanceof Project) {
            return terms;
        }
        RelOptUtil.conjunctions(terms.get(0)).forEach(this::addCondition);
        return below;
    }

    private void addCondition(RexNode condition) {
        if (!condition.isA(SqlKind.EQUALS)
                || !((RexCall) condition).getOperands().stream().allMatch(RexInputRef.class::isInstance)
                || Terms.fields(condition).cardinality() < 2) {
            conditions.add(condition);
            return;
        }
        Set<Integer> merged = new TreeSet<>(Terms.fields(condition).asList());
        List<Set<Integer>> touched = equalFields.stream()
                .filter(set -> !Collections.disjoint(set, merged))
                .toList();
        touched.forEach(merged::addAll);
        equalFields.removeAll(touched);
        equalFields.add(merged);
    }

    List<RelNode> inputs() {
        return inputs;
    }

    /** The conditions that are not equalities of two fields. */
    List<RexNode> conditions() {
        return conditions;
    }

    /** The root's fields. */
    List<RexNode> outputs() {
        return outputs;
    }

    /** One equality for each set of equal fields that both sides have a part in. */
    List<RexNode> equalitiesBetween(List<Integer> left, List<Integer> right) {
        List<RexNode> equalities = new ArrayList<>();
        for (Set<Integer> set : equalFields) {
            set.stream()
                    .filter(left::contains)
                    .findFirst()
                    .ifPresent(first -> set.stream()
                            .filter(right::contains)
                            .findFirst()
                            .ifPresent(second -> equalities.add(equal(first, second))));
        }
        return equalities;
    }

    /**
     * What the input with these fields must meet by itself, over its own fields. From {@code (a.x = 1 AND b.y = 2) OR
     * (a.x = 3 AND b.y = 4)} it follows that {@code a.x = 1 OR a.x = 3}.
     */
    List<RexNode> impliedFor(int from, int to) {
        List<RexNode> implied = new ArrayList<>();
        for (Set<Integer> set : equalFields) {
            List<Integer> own =
                    set.stream().filter(field -> field >= from && field < to).toList();
            own.stream().skip(1).forEach(field -> implied.add(equal(own.get(0), field)));
        }
        for (RexNode condition : conditions) {
            if (Terms.fields(condition).isEmpty() || Terms.isWithin(condition, from, to)) {
                implied.add(condition);
            } else if (condition.isA(SqlKind.OR) && Terms.isPlain(condition)) {
                List<RexNode> branches = RelOptUtil.disjunctions(condition).stream()
                        .map(branch -> RexUtil.composeConjunction(
                                Literals.REX,
                                RelOptUtil.conjunctions(branch).stream()
                                        .filter(part -> Terms.isWithin(part, from, to))
                                        .toList()))
                        .toList();
                if (branches.stream().noneMatch(RexNode::isAlwaysTrue)) {
                    implied.add(RexUtil.composeDisjunction(Literals.REX, branches));
                }
            }
        }
        return implied.stream().map(condition -> Terms.shift(condition, -from)).toList();
    }

    private RexNode equal(int first, int second) {
        return Expressions.call("=", fields.get(first), fields.get(second));
    }
}
