package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * What lies behind the cells of a result. Its rows are in the query's own order, and where that leaves a choice, in the
 * order of their row keys or groups. So a row's number means the same in every run.
 */
public final class ResultCells {
    private static final RexNode MILLION = Literals.of(1e6, DataType.DOUBLE);

    private final Scans scans;
    private final Tracer tracer;
    private final RelNode plan;

    /** A plan whose last columns are the keys of its order, which the lookups above it would disturb. */
    private record Ordered(RelNode plan, List<RelFieldCollation> keys) {}

    ResultCells(Scans scans, RelNode plan) {
        this.scans = scans;
        this.tracer = new Tracer(scans, true);
        this.plan = plan;
    }

    /** The result's columns, then for each of them its cleanliness and its number of suspect cells. */
    public RelNode marked() {
        List<Question<Integer>> asked = new ArrayList<>();
        for (int column = 0; column < width(plan); column++) {
            asked.add(Question.of(Measure.CLEANLINESS, List.of(column)));
            asked.add(Question.of(Measure.SUSPECTS, List.of(column)));
        }
        return sorted(asked, null);
    }

    /** The result's columns, then the mentions of one column's sources, for the row at this place, from 0, if any. */
    public RelNode row(long row, int column) {
        return sorted(List.of(Question.of(Measure.SOURCES, List.of(column))), row);
    }

    /** The source cells that a {@link #row} mentions: table, row, column, value, cleanliness, part, why, suggestion. */
    public RelNode sources(RelNode row) {
        RelBuilder b = Plans.on(row);
        b.push(new Unnest(b.project(b.field(width(plan))).build(), List.of(0)));
        return new SourceCells(scans).explained(b.project(b.field(1)).build());
    }

    private RelNode sorted(List<Question<Integer>> asked, @Nullable Long onlyRow) {
        Ordered ordered = ordered(plan);
        Traced traced = tracer.trace(ordered.plan(), Tracer.andIdentity(asked));
        Lookup lookup = tracer.lookup(traced);
        List<RexNode> answers = new ArrayList<>();
        for (Question<Integer> question : asked) {
            answers.add(
                    switch (question.measure()) {
                        case CLEANLINESS -> rounded(lookup.answer(Measure.CLEANLINESS, answers.size()));
                        case SUSPECTS -> lookup.number(Measure.SUSPECTS, answers.size());
                        default -> lookup.answer(question.measure(), answers.size());
                    });
        }
        RelNode rows = LogicalSort.create(
                Traced.shaped(
                        lookup.plan(), traced.plan(), Plans.on(traced.plan()).fields(), answers),
                traced.totalOrder(ordered.keys(), asked.size()),
                onlyRow == null ? null : Literals.integer(onlyRow),
                onlyRow == null ? null : Literals.integer(1));
        List<RexNode> fields = Plans.on(rows).fields();
        return tracer.rewriteSubQueries(
                Traced.shaped(rows, plan, fields, fields.subList(width(traced.plan()), fields.size())));
    }

    /** More digits would claim more than the scores know. */
    static RexNode rounded(RexNode cleanliness) {
        return call("/", call("round", call("*", cleanliness, MILLION)), MILLION);
    }

    private static Ordered ordered(RelNode node) {
        if (node instanceof Sort sort) {
            return sort.getCollation().getKeys().isEmpty()
                    ? limited(sort)
                    : new Ordered(sort, sort.getCollation().getFieldCollations());
        }
        if (!(node instanceof Project project)) {
            return new Ordered(node, List.of());
        }
        Ordered input = ordered(project.getInput());
        List<RexNode> keys = new ArrayList<>();
        List<RelFieldCollation> moved = new ArrayList<>();
        for (RelFieldCollation key : input.keys()) {
            moved.add(key.withFieldIndex(width(project) + keys.size()));
            keys.add(Plans.on(input.plan()).field(key.getFieldIndex()));
        }
        return new Ordered(Traced.shaped(input.plan(), project, project.getProjects(), keys), moved);
    }

    /** A limit with no order of its own takes the first rows of an ordered view or sub-query. */
    private static Ordered limited(Sort limit) {
        Ordered input = ordered(limit.getInput());
        RelCollation order = RelCollations.of(input.keys());
        return new Ordered(LogicalSort.create(input.plan(), order, limit.offset, limit.fetch), input.keys());
    }
}
