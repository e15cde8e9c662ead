package dev.weft.mediator.inspect;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.job.StartedRows;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.sql.ColumnLabels;
import dev.weft.mediator.sql.QueryOrName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * One query's rows in two states of the history, compared as bags. Both results go into the engine, where each row
 * counts 1 on one side and -1 on the other; what does not add up to 0 differs.
 */
public final class RowDifference {
    /** A state, and what to call it. */
    public record Side(String name, InForce inForce) {}

    private final Jobs jobs;
    private final String query;
    private final JobOptions options;
    private final Cancellation cancellation;
    private final List<String> notes = new ArrayList<>();

    public RowDifference(Jobs jobs, String query, Progress progress, Cancellation cancellation) {
        this.jobs = jobs;
        this.query = query;
        this.options = JobOptions.reporting(progress);
        this.cancellation = cancellation;
    }

    public Answer between(Side one, Side other) {
        Job job = start(other);
        try {
            RelNode second;
            try {
                second = job.session().hold(plan(job));
            } catch (WeftException e) {
                // If it fails there too, that failure is the one to report.
                copy(one, job.session());
                throw onlyOn(one, other, e);
            }
            RelNode first;
            try {
                first = copy(one, job.session());
            } catch (WeftException e) {
                throw onlyOn(other, one, e);
            }
            job.notes().forEach(note -> notes.add("On " + other.name + ": " + note));
            StartedRows rows =
                    StartedRows.start(job.session().run(compare(job.session(), one, first, other, second)), job);
            if (rows.isEmpty()) {
                notes.add("The rows are the same on " + one.name + " and " + other.name + ".");
            }
            return new Answer(rows, notes);
        } catch (RuntimeException | Error e) {
            job.close();
            throw e;
        }
    }

    /** A materialized view has stored rows for one state at most, so here each is worked out. */
    private Job start(Side side) {
        InForce state = side.inForce;
        for (Definition view : side.inForce.all(Definition.Kind.VIEW)) {
            if (view.isStored()) {
                state = state.with(new Change.CreateView(view.name(), view.body()));
            }
        }
        return jobs.start(state, options, cancellation);
    }

    private RelNode plan(Job job) {
        return job.traced(job.typedPlan(QueryOrName.read(query, job.catalog(), "compared")));
    }

    /** A plan belongs to the job that made it, so this side's rows are streamed into the other's. */
    private RelNode copy(Side side, PlanRunner into) {
        try (Job job = start(side)) {
            RelNode plan = plan(job);
            RelNode held = into.hold(job.session().run(plan));
            job.notes().forEach(note -> notes.add("On " + side.name + ": " + note));
            return held;
        }
    }

    private WeftException onlyOn(Side working, Side failing, WeftException cause) {
        cancellation.check();
        return new WeftException(
                cause.code(),
                "This works on " + working.name + " but not on " + failing.name
                        + ", so there is nothing to compare. On " + failing.name + ": " + cause.getMessage(),
                cause);
    }

    private RelNode compare(PlanRunner runner, Side one, RelNode first, Side other, RelNode second) {
        List<String> labels = ColumnLabels.labels(first);
        if (!labels.equals(ColumnLabels.labels(second))) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "The columns differ: " + one.name + " has (" + String.join(", ", labels) + "), and " + other.name
                            + " has (" + String.join(", ", ColumnLabels.labels(second))
                            + "). Select those that both have.");
        }
        List<Field> left = Types.fields(first.getRowType());
        List<Field> right = Types.fields(second.getRowType());
        List<DataType> types = IntStream.range(0, labels.size())
                .mapToObj(at -> common(
                        labels.get(at), left.get(at).type(), right.get(at).type()))
                .toList();
        RelBuilder builder = runner.builder();
        pushCounting(builder, first, types, 1);
        pushCounting(builder, second, types, -1);
        return surplus(builder.union(true), one, other, second.getRowType().getFieldNames());
    }

    /** The rows whose counts do not add up to 0, each after the side that has more of it and how many more. */
    private static RelNode surplus(RelBuilder builder, Side one, Side other, List<String> fields) {
        int width = fields.size();
        builder.aggregate(builder.groupKey(IntStream.range(0, width).toArray()), builder.sum(builder.field(width)));
        builder.filter(builder.notEquals(builder.field(width), builder.literal(0)));
        RexNode surplus = builder.field(width);
        List<RexNode> columns = new ArrayList<>(List.of(
                builder.call(
                        SqlStdOperatorTable.CASE,
                        builder.greaterThan(surplus, builder.literal(0)),
                        Expressions.cast(builder.literal(one.name), DataType.TEXT),
                        Expressions.cast(builder.literal(other.name), DataType.TEXT)),
                Expressions.cast(Expressions.call("abs", surplus), DataType.BIGINT)));
        columns.addAll(builder.fields().subList(0, width));
        List<String> names = new ArrayList<>(List.of("only_in", "times"));
        names.addAll(fields);
        // In this order a row's two versions lie side by side, if its key comes first.
        return builder.project(columns, names, true)
                .sort(IntStream.range(2, width + 2).toArray())
                .build();
    }

    private static void pushCounting(RelBuilder builder, RelNode rows, List<DataType> types, int count) {
        builder.push(rows);
        List<RexNode> columns = new ArrayList<>();
        for (int at = 0; at < types.size(); at++) {
            columns.add(Expressions.cast(builder.field(at), types.get(at)));
        }
        columns.add(builder.literal(count));
        builder.project(columns);
    }

    /** A type that holds the values of both. Correcting a column's last misfit turns its text into numbers. */
    private DataType common(String column, DataType one, DataType other) {
        if (one.equals(other)) {
            return one;
        }
        if (one.isNumber() && other.isNumber()) {
            return Types.of(Objects.requireNonNull(
                    Types.FACTORY.leastRestrictive(List.of(Types.toCalcite(one), Types.toCalcite(other)))));
        }
        notes.add("The column " + column + " is " + one + " on one side and " + other
                + " on the other, so it is compared as text.");
        return DataType.TEXT;
    }
}
