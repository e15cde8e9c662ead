package dev.weft.cleaning.lineage;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.layer.Layered;
import dev.weft.cleaning.score.CellScores;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Replaces each {@code CLEANLINESS} in a plan by the product of the scores of its lineage: the source cells that the
 * value is computed from, and those in the join and filter conditions of its row.
 *
 * <p>A question travels down the plan as the set of columns that it is about, and each operator restates it in its
 * input's columns. Scans answer by carrying their row keys and cell values upward, where {@link Lookup} finds the scores:
 *
 * <pre>
 * Project(name, CLEANLINESS(name))        Project(name, score(name) * score(city))
 *   Filter(city = 'Oslo')            =>     LeftJoin(scores of name, on key and value), and the same for city
 *     Scan(customers)                         Filter(city = 'Oslo')
 *                                               Scan(customers), with its key
 * </pre>
 *
 * Where rows are merged the keys cannot go on, so there each question is answered with the mean over the merged rows.
 * {@link OtherRows} does the like for sub-queries and windows.
 */
public final class Lineage {
    private final PlanRunner runner;
    private final Function<TableName, CellScores> scores;

    /** Scores are asked for only of tables that some lineage reaches, and must be the same each time. */
    public Lineage(PlanRunner runner, Function<TableName, CellScores> scores) {
        this.runner = runner;
        this.scores = scores;
    }

    /** The plan with the same rows and fields and no {@code CLEANLINESS}; the plan itself if it has none. */
    public RelNode rewrite(RelNode plan) {
        return rewriteSubQueries(trace(plan, List.of()).plan());
    }

    /** Comes last, since a lineage that leads through a sub-query needs it as it was written. */
    private RelNode rewriteSubQueries(RelNode node) {
        List<RelNode> inputs =
                node.getInputs().stream().map(this::rewriteSubQueries).toList();
        return SubQuery.replacePlans(Plans.withInputs(node, inputs), this::rewrite);
    }

    private Traced trace(RelNode node, List<ImmutableBitSet> asked) {
        if (asked.isEmpty() && Reads.questions(node).isEmpty()) {
            List<RelNode> inputs = node.getInputs().stream()
                    .map(input -> trace(input, asked).plan())
                    .toList();
            return new Traced(Plans.withInputs(node, inputs), width(node), List.of());
        } else if (node instanceof Project project) {
            return project(project, asked);
        } else if (node instanceof Filter filter) {
            return filter(filter, asked);
        } else if (node instanceof Join join && join.getJoinType().projectsRight()) {
            return join(join, asked);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate, asked);
        } else if (node instanceof SetOp operation) {
            List<RelNode> inputs = operation.getInputs().stream()
                    .map(input -> scored(input, asked))
                    .toList();
            return Traced.endingInScores(SetOperations.apply(operation, inputs), node);
        } else if (node instanceof Sort sort) {
            Traced input = trace(sort.getInput(), asked);
            return input.with(Plans.withInputs(sort, List.of(input.plan())));
        } else if (node instanceof Unnest unnest) {
            return unnest(unnest, asked);
        } else if (node instanceof Lateral lateral && Reads.questions(lateral).isEmpty()) {
            return lateral(lateral, asked);
        } else if (node instanceof Values) {
            return new Traced(
                    node,
                    width(node),
                    asked.stream().map(any -> List.<Factor>of()).toList());
        }
        return scan(
                node,
                Keyed.table(node)
                        .orElseThrow(() ->
                                Reads.untraceable("a " + node.getRelTypeName().toUpperCase(Locale.ROOT) + " step")),
                asked);
    }

    private Traced scan(RelNode scan, TableSchema schema, List<ImmutableBitSet> asked) {
        ImmutableBitSet needed = ImmutableBitSet.union(asked);
        RelBuilder b = Plans.on(scan);
        List<RexNode> carried = new ArrayList<>();
        Map<Integer, Factor> cells = new HashMap<>();
        if (!needed.isEmpty()) {
            CellScores table = scores.apply(schema.name());
            b.push(Keyed.withParts(scan, table.key()));
            carried.addAll(b.fields().subList(width(scan), b.fields().size()));
            List<Integer> key = ImmutableBitSet.range(carried.size()).asList();
            for (int column : needed) {
                String name = schema.columns().get(column).name();
                int value = Factor.Cell.NOT_CARRIED;
                if (table.hasEntries(name)) {
                    value = carried.size();
                    carried.add(b.field(column));
                }
                cells.put(
                        column,
                        new Factor.Cell(
                                new ColumnName(schema.name(), name),
                                key,
                                value,
                                scan instanceof Layered read && read.isRepaired()));
            }
        }
        List<List<Factor>> lineages = asked.stream()
                .map(columns -> columns.asList().stream().map(cells::get).toList())
                .toList();
        return new Traced(Traced.shaped(b.peek(), scan, b.fields(), carried), width(scan), lineages);
    }

    private Traced project(Project project, List<ImmutableBitSet> asked) {
        List<RexCall> questions = Reads.questions(project);
        List<List<RexNode>> restated = new ArrayList<>();
        asked.forEach(columns -> restated.add(
                columns.asList().stream().map(project.getProjects()::get).toList()));
        questions.forEach(call -> restated.add(Reads.askedBy(call, project.getInput())));
        Traced input = traceExpressions(project.getInput(), List.of(), restated);
        Lookup lookup = new Lookup(runner, scores, input);
        List<RexNode> answered = lookup.answer(project.getProjects(), questions, asked.size());
        RelNode plan = Traced.shaped(lookup.plan(), project, answered, asked.isEmpty() ? List.of() : input.carried());
        return new Traced(plan, width(project), input.lineages().subList(0, asked.size()));
    }

    /** Conditions that ask for no cleanliness stay beneath the lookups, from where they can be pushed down. */
    private Traced filter(Filter filter, List<ImmutableBitSet> asked) {
        List<RexCall> questions = Reads.questions(filter);
        List<List<RexNode>> restated = new ArrayList<>();
        asked.forEach(columns -> restated.add(Plans.on(filter).fields(columns)));
        questions.forEach(call -> restated.add(Reads.askedBy(call, filter)));
        restated.replaceAll(read ->
                Stream.concat(read.stream(), Stream.of(filter.getCondition())).toList());
        List<RexNode> plain = new ArrayList<>();
        List<RexNode> asking = new ArrayList<>();
        for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
            (Reads.asks(condition) ? asking : plain).add(condition);
        }
        Traced input = traceExpressions(filter.getInput(), plain, restated);
        Lookup lookup = new Lookup(runner, scores, input);
        List<RexNode> answered = lookup.answer(asking, questions, asked.size());
        RelNode plan = filtered(lookup.plan(), answered);
        return new Traced(
                Traced.shaped(plan, filter, input.originals(), asked.isEmpty() ? List.of() : input.carried()),
                width(filter),
                input.lineages().subList(0, asked.size()));
    }

    /** Traces lists of expressions on a node's rows, of which it keeps those that meet the conditions. */
    private Traced traceExpressions(RelNode node, List<RexNode> conditions, List<List<RexNode>> asked) {
        List<RexOver> windows =
                OtherRows.windows(asked.stream().flatMap(List::stream).toList());
        List<List<RexNode>> all = new ArrayList<>(asked);
        windows.forEach(window -> all.add(OtherRows.contribution(window)));
        Traced own = trace(node, all.stream().map(Reads::of).toList());
        own = own.with(filtered(own.plan(), conditions));

        Map<RexCall, RexNode> twins = new HashMap<>();
        for (RexCall query :
                OtherRows.subQueries(all.stream().flatMap(List::stream).toList())) {
            twins.put(query, OtherRows.score(query, (rows, columns) -> scored(rows, List.of(columns))));
        }
        Traced queried = own.times(
                own.plan(),
                all.stream()
                        .map(read -> OtherRows.subQueries(read).stream()
                                .map(twins::get)
                                .toList())
                        .toList());

        Lookup lookup = new Lookup(runner, scores, queried);
        for (int at = 0; at < windows.size(); at++) {
            RexNode contribution = lookup.cleanliness(queried.lineages().get(asked.size() + at));
            twins.put(windows.get(at), OtherRows.score(windows.get(at), contribution));
        }
        return queried.times(
                lookup.plan(),
                asked.stream()
                        .map(read ->
                                OtherRows.windows(read).stream().map(twins::get).toList())
                        .toList());
    }

    private static RelNode filtered(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty()
                ? input
                : LogicalFilter.create(input, RexUtil.composeConjunction(Literals.REX, conditions));
    }

    private Traced join(Join join, List<ImmutableBitSet> asked) {
        if (!Reads.questions(join).isEmpty()
                || !OtherRows.subQueries(List.of(join.getCondition())).isEmpty()) {
            if (join.getJoinType() != JoinRelType.INNER) {
                throw Reads.untraceable("the condition of an outer join that has a sub-query or itself asks for it");
            }
            RelNode product = joined(join, join.getLeft(), join.getRight(), Literals.REX.makeLiteral(true));
            return trace(LogicalFilter.create(product, join.getCondition()), asked);
        }
        ImmutableBitSet conditions = Reads.of(List.of(join.getCondition()));
        int split = width(join.getLeft());
        List<ImmutableBitSet> both = asked.stream().map(conditions::union).toList();
        Traced left =
                trace(join.getLeft(), both.stream().map(it -> it.get(0, split)).toList());
        Traced right = trace(
                join.getRight(),
                both.stream()
                        .map(it -> it.get(split, width(join)).shift(-split))
                        .toList());
        int between = left.carried().size();
        RelNode plan = joined(join, left.plan(), right.plan(), RexUtil.shift(join.getCondition(), split, between));
        List<RexNode> originals = new ArrayList<>(Plans.on(plan).fields());
        List<RexNode> carried = new ArrayList<>(originals.subList(split, split + between));
        originals.subList(split, split + between).clear();
        carried.addAll(originals.subList(width(join), originals.size()));
        List<List<Factor>> lineages = new ArrayList<>();
        for (int question = 0; question < asked.size(); question++) {
            List<Factor> factors = new ArrayList<>(left.lineages().get(question));
            right.lineages().get(question).forEach(factor -> factors.add(factor.shifted(between)));
            lineages.add(factors);
        }
        return new Traced(Traced.shaped(plan, join, originals.subList(0, width(join)), carried), width(join), lineages);
    }

    private Traced unnest(Unnest unnest, List<ImmutableBitSet> asked) {
        int split = width(unnest.getInput());
        ImmutableBitSet arrays = ImmutableBitSet.of(unnest.arrays());
        List<ImmutableBitSet> restated = asked.stream()
                .map(columns -> columns.length() > split ? columns.get(0, split).union(arrays) : columns)
                .toList();
        Traced input = trace(unnest.getInput(), restated);
        return appended(unnest, input, Plans.withInputs(unnest, List.of(input.plan())));
    }

    /** As a join, whose conditions are the columns that the sub-query is given. Its rows bring their scores along. */
    private Traced lateral(Lateral lateral, List<ImmutableBitSet> asked) {
        int split = width(lateral.getInput());
        ImmutableBitSet given = Reads.of(List.of(lateral.query()));
        Traced input = trace(
                lateral.getInput(),
                asked.stream().map(it -> it.get(0, split).union(given)).toList());
        RelNode rows = scored(
                SubQuery.of(lateral.query()).orElseThrow().plan(),
                asked.stream()
                        .map(it -> it.get(split, width(lateral)).shift(-split))
                        .toList());
        RexCall query = SubQuery.call(SubQuery.Use.ROWS, rows, lateral.query().getOperands());
        return appended(lateral, input, new Lateral(input.plan(), query, lateral.isOuter()));
    }

    /** Reorders a plan that has the input's columns, those that the node appends, and perhaps a score per question. */
    private static Traced appended(RelNode node, Traced input, RelNode plan) {
        List<RexNode> columns = new ArrayList<>(Plans.on(plan).fields());
        columns.subList(input.width(), width(input.plan())).clear();
        List<RexNode> carried = new ArrayList<>(input.carried());
        List<List<Factor>> lineages = new ArrayList<>(input.lineages());
        for (int question = 0; question < columns.size() - width(node); question++) {
            List<Factor> factors = new ArrayList<>(lineages.get(question));
            factors.add(new Factor.Score(carried.size()));
            lineages.set(question, factors);
            carried.add(columns.get(width(node) + question));
        }
        return new Traced(Traced.shaped(plan, node, columns, carried), width(node), lineages);
    }

    private static RelNode joined(Join join, RelNode left, RelNode right, RexNode condition) {
        return join.copy(join.getTraitSet(), condition, left, right, join.getJoinType(), false);
    }

    /** The cells that a row is grouped by decide which result it counts towards, so they are among its conditions. */
    private Traced aggregate(Aggregate aggregate, List<ImmutableBitSet> asked) {
        List<ImmutableBitSet> restated = new ArrayList<>();
        for (ImmutableBitSet columns : asked) {
            ImmutableBitSet.Builder read = aggregate.getGroupSet().rebuild();
            for (int column : columns.get(aggregate.getGroupCount(), width(aggregate))) {
                AggregateCall call = aggregate.getAggCallList().get(column - aggregate.getGroupCount());
                read.addAll(call.getArgList());
                if (call.hasFilter()) {
                    read.set(call.filterArg);
                }
            }
            restated.add(read.build());
        }
        RelNode input = scored(aggregate.getInput(), restated);
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        for (int score = width(aggregate.getInput()); score < width(input); score++) {
            calls.add(mean(aggregate, input, score));
        }
        return Traced.endingInScores(
                aggregate.copy(
                        aggregate.getTraitSet(), input, aggregate.getGroupSet(), aggregate.getGroupSets(), calls),
                aggregate);
    }

    private static AggregateCall mean(Aggregate aggregate, RelNode input, int column) {
        return AggregateCall.create(
                SqlStdOperatorTable.AVG,
                false,
                false,
                false,
                List.of(),
                List.of(column),
                -1,
                null,
                RelCollations.EMPTY,
                aggregate.hasEmptyGroup(),
                input,
                null,
                null);
    }

    /** The node's columns, followed by the cleanliness of each set of them. */
    private RelNode scored(RelNode node, List<ImmutableBitSet> asked) {
        Traced traced = trace(node, asked);
        Lookup lookup = new Lookup(runner, scores, traced);
        List<RexNode> answers =
                traced.lineages().stream().map(lookup::cleanliness).toList();
        return Traced.shaped(lookup.plan(), node, traced.originals(), answers);
    }

    private static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }
}
