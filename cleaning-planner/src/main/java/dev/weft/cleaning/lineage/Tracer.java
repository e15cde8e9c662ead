package dev.weft.cleaning.lineage;

import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Takes questions down one plan, and brings their lineages back up. Each operator restates an {@link AskedMeasure} in its
 * input's columns. Scans answer by carrying their row keys and cell values upward, where {@link Lookup} finds the scores:
 *
 * <pre>
 * Project(name, CLEANLINESS(name))        Project(name, score(name) * score(city))
 *   Filter(city = 'Oslo')            =>     LeftJoin(scores of name, on key), and the same for city
 *     Scan(customers)                         Filter(city = 'Oslo')
 *                                               Scan(customers), with its key
 * </pre>
 *
 * Where rows are merged the keys cannot go on, so there each question is answered, and the answers are merged.
 */
final class Tracer {
    private final Scans scans;
    private final boolean fixesLimits;
    private final TracedRecursions recursions = new TracedRecursions(this);

    /** The limits that have been traced. Those in the twin of a sub-query are met again. */
    private final Set<RelNode> fixed = new HashSet<>();

    /** @param fixesLimits whether a limit must keep the same rows in every run, also where its order leaves a choice */
    Tracer(Scans scans, boolean fixesLimits) {
        this.scans = scans;
        this.fixesLimits = fixesLimits;
    }

    /** The plan with its own questions answered; the plan itself if it has none. */
    RelNode rewrite(RelNode plan) {
        return rewriteSubQueries(trace(plan, List.of()).plan());
    }

    /** Comes last, since a lineage that leads through a sub-query needs it as it was written. */
    RelNode rewriteSubQueries(RelNode node) {
        return SubQuery.replacePlans(Plans.replaceInputs(node, this::rewriteSubQueries), this::rewrite);
    }

    /** The node's columns, followed by the answer to each question. */
    RelNode answered(RelNode node, List<AskedMeasure<Integer>> asked) {
        Traced traced = trace(node, asked);
        Lookup lookup = lookup(traced);
        List<RexNode> answers = IntStream.range(0, asked.size())
                .mapToObj(at -> lookup.answer(asked.get(at).measure(), at))
                .toList();
        return Traced.shaped(lookup.plan(), node, traced.originals(), answers);
    }

    Lookup lookup(Traced traced) {
        return new Lookup(scans, traced);
    }

    Traced trace(RelNode node, List<AskedMeasure<Integer>> asked) {
        if (node instanceof Sort sort) {
            return sort(sort, asked);
        } else if (node instanceof Recursion.Previous previous) {
            return recursions.previous(previous, asked);
        } else if (node instanceof Recursion recursion) {
            return recursions.trace(recursion, asked);
        } else if (asked.isEmpty() && Reads.questions(node).isEmpty()) {
            List<RelNode> inputs = node.getInputs().stream()
                    .map(input -> trace(input, asked).plan())
                    .toList();
            return new Traced(Plans.withInputs(node, inputs), width(node), List.of());
        } else if (Scans.table(node).isPresent()) {
            return scans.trace(node, asked);
        } else if (node instanceof Project project) {
            return project(project, asked);
        } else if (node instanceof Filter filter) {
            return filter(filter, asked);
        } else if (node instanceof Join join && join.getJoinType().projectsRight()) {
            return new Joins(this).join(join, asked);
        } else if (node instanceof Aggregate aggregate) {
            return Aggregations.trace(this, aggregate, asked);
        } else if (node instanceof SetOp operation) {
            List<RelNode> inputs = operation.getInputs().stream()
                    .map(input -> answered(input, asked))
                    .toList();
            List<Measure> measures = asked.stream().map(AskedMeasure::measure).toList();
            return Traced.endingInAnswers(SetOperations.apply(operation, inputs, measures), node);
        } else if (node instanceof Unnest unnest) {
            return new Joins(this).unnest(unnest, asked);
        } else if (node instanceof Lateral lateral && Reads.questions(lateral).isEmpty()) {
            return new Joins(this).lateral(lateral, asked);
        } else if (node.getInputs().isEmpty()) {
            return new Traced(
                    node,
                    width(node),
                    asked.stream().map(any -> List.<Factor>of()).toList());
        }
        throw Reads.untraceable("a " + node.getRelTypeName().toUpperCase(Locale.ROOT) + " step");
    }

    private Traced sort(Sort sort, List<AskedMeasure<Integer>> asked) {
        if (fixed.contains(sort)) {
            return new Traced(sort, width(sort), List.of());
        } else if (!fixesLimits || (sort.fetch == null && sort.offset == null)) {
            Traced input = trace(sort.getInput(), asked);
            return input.with(Plans.withInputs(sort, List.of(input.plan())));
        }
        Traced input = trace(sort.getInput(), andIdentity(asked));
        List<RelFieldCollation> keys = sort.getCollation().getFieldCollations();
        RelNode plan = sort.copy(sort.getTraitSet(), input.plan(), input.totalOrder(keys));
        fixed.add(plan);
        return input.with(plan).keeping(asked.size(), sort);
    }

    static List<AskedMeasure<Integer>> andIdentity(List<AskedMeasure<Integer>> asked) {
        return Stream.concat(asked.stream(), Stream.of(AskedMeasure.<Integer>of(Measure.IDENTITY, List.of())))
                .toList();
    }

    private Traced project(Project project, List<AskedMeasure<Integer>> asked) {
        List<RexCall> calls = Reads.questions(project);
        List<AskedMeasure<RexNode>> restated = new ArrayList<>();
        asked.forEach(question -> restated.add(
                question.restated(column -> List.of(project.getProjects().get(column)))));
        calls.forEach(call -> restated.add(Reads.askedBy(call, project.getInput())));
        Traced input = new OtherRows(this).trace(project.getInput(), List.of(), restated);
        Lookup lookup = lookup(input);
        List<RexNode> answered = lookup.answer(project.getProjects(), calls, asked.size());
        RelNode plan = Traced.shaped(lookup.plan(), project, answered, asked.isEmpty() ? List.of() : input.carried());
        return new Traced(plan, width(project), input.lineages().subList(0, asked.size()));
    }

    /** Conditions that ask nothing stay beneath the lookups, from where they can be pushed down. */
    private Traced filter(Filter filter, List<AskedMeasure<Integer>> asked) {
        List<RexCall> calls = Reads.questions(filter);
        List<AskedMeasure<RexNode>> restated = new ArrayList<>();
        asked.forEach(question -> restated.add(Reads.inFields(question, filter)));
        calls.forEach(call -> restated.add(Reads.askedBy(call, filter)));
        restated.replaceAll(question -> AskedMeasure.given(question, filter.getCondition(), filter.getInput()));
        List<RexNode> plain = new ArrayList<>();
        List<RexNode> asking = new ArrayList<>();
        for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
            (Reads.asks(condition) ? asking : plain).add(condition);
        }
        Traced input = new OtherRows(this).trace(filter.getInput(), plain, restated);
        Lookup lookup = lookup(input);
        List<RexNode> answered = lookup.answer(asking, calls, asked.size());
        RelNode plan = filtered(lookup.plan(), answered);
        return new Traced(
                Traced.shaped(plan, filter, input.originals(), asked.isEmpty() ? List.of() : input.carried()),
                width(filter),
                input.lineages().subList(0, asked.size()));
    }

    static RelNode filtered(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty()
                ? input
                : LogicalFilter.create(input, RexUtil.composeConjunction(Literals.REX, conditions));
    }
}
