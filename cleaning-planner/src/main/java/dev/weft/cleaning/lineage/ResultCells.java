package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.rounded;
import static dev.weft.cleaning.lineage.Traced.width;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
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

    private final Scans scans;
    private final Tracer tracer;
    private final RelNode plan;
    private final Ordered ordered;

    /** A plan whose last columns are the keys of its order, which the lookups above it would disturb. */
    private record Ordered(RelNode plan, List<RelFieldCollation> keys) {}

    ResultCells(Scans scans, RelNode plan) {
        this.scans = scans;
        this.tracer = new Tracer(scans, true);
        this.plan = plan;
        this.ordered = ordered(plan);
    }

    /** The result's columns, then for each of them its cleanliness and its number of suspect cells. */
    public RelNode marked() {
        return marked(false);
    }

    /** The same, and last a digest of the row's keys or groups, which stays when other rows come and go. */
    public RelNode identified() {
        return marked(true);
    }

    private RelNode marked(boolean identified) {
        List<AskedMeasure<Integer>> asked = new ArrayList<>();
        for (int column = 0; column < width(plan); column++) {
            asked.add(AskedMeasure.of(Measure.CLEANLINESS, List.of(column)));
            asked.add(AskedMeasure.of(Measure.SUSPECTS, List.of(column)));
        }
        Traced traced = tracer.trace(ordered.plan(), Tracer.andIdentity(asked));
        Lookup lookup = tracer.lookup(traced);
        List<RexNode> answers = new ArrayList<>();
        for (int question = 0; question < asked.size(); question += 2) {
            answers.add(rounded(lookup.number(Measure.CLEANLINESS, question)));
            answers.add(lookup.number(Measure.SUSPECTS, question + 1));
        }
        if (identified) {
            answers.add(digest(names(traced)));
        }
        return sorted(traced, lookup.plan(), answers, null);
    }

    /**
     * The result's columns, then the mentions of one column's sources, for the row at this place from 0, if there is
     * one. A plan is run to find its identity first, so that the sources of other rows need not be listed.
     */
    public Optional<RelNode> row(long row, int column) {
        return scans.runner().run(places(row)).toList().stream().findFirst().map(found -> mentions(found, column));
    }

    /**
     * The same for the row with a digest from {@link #identified}. Where several have it, as those of an UNNEST do, the
     * row must also have the values that were seen.
     */
    public Optional<RelNode> row(String digest, Predicate<List<@Nullable Object>> wasSeen, int column) {
        RelBuilder b = Plans.on(places(null));
        b.filter(call("=", digest(b.fields().subList(width(plan), b.fields().size() - 1)), Literals.text(digest)));
        try (Rows rows = scans.runner().run(b.build())) {
            Optional<List<@Nullable Object>> only = Optional.empty();
            for (boolean isFirst = true; rows.next(); isFirst = false) {
                List<@Nullable Object> found = rows.row();
                if (wasSeen.test(found.subList(0, width(plan)))) {
                    only = Optional.of(found);
                    break;
                }
                only = isFirst ? Optional.of(found) : Optional.empty();
            }
            return only.map(found -> mentions(found, column));
        }
    }

    private RelNode mentions(List<@Nullable Object> found, int column) {
        Traced all = tracer.trace(
                ordered.plan(), Tracer.andIdentity(List.of(AskedMeasure.of(Measure.SOURCES, List.of(column)))));
        List<RexNode> same = new ArrayList<>();
        for (RexNode name : names(all)) {
            Object value = found.get(width(plan) + same.size());
            same.add(
                    value == null
                            ? call("is null", name)
                            : call("=", name, Literals.of(value, Types.of(name.getType()))));
        }
        Traced traced = all.with(Tracer.filtered(all.plan(), same));
        Lookup lookup = tracer.lookup(traced);
        List<RexNode> sources = List.of(lookup.answer(Measure.SOURCES, 0));
        return sorted(traced, lookup.plan(), sources, (Long) requireNonNull(found.get(found.size() - 1)) - 1);
    }

    /** Each row's columns, its {@link #names}, and its number among the rows that have the same, as those of an UNNEST do. */
    private RelNode places(@Nullable Long onlyRow) {
        Traced traced = tracer.trace(ordered.plan(), Tracer.andIdentity(List.of()));
        RelBuilder b = Plans.on(traced.plan());
        List<RexNode> answers = new ArrayList<>(names(traced));
        answers.add(Windows.rowNumber(b, names(traced), b.fields(traced.totalOrder(ordered.keys()))));
        return sorted(traced, traced.plan(), answers, onlyRow);
    }

    private static RexNode digest(List<RexNode> names) {
        List<RexNode> parts = new ArrayList<>(List.of(Literals.text(","), Literals.text("")));
        names.forEach(name -> parts.add(call("quote_nullable", asText(name))));
        return call("md5", call("concat_ws", parts));
    }

    /** A row's identity as values that can be written into a plan exactly. */
    private static List<RexNode> names(Traced traced) {
        return Plans.on(traced.plan()).fields(traced.identity()).stream()
                .map(part -> Types.of(part.getType()).isInteger() ? part : asText(part))
                .toList();
    }

    /** The source cells that a {@link #row} mentions: table, row, column, value, cleanliness, part, why, suggestion. */
    public RelNode sources(RelNode row) {
        RelBuilder b = Plans.on(row);
        b.push(new Unnest(b.project(b.field(width(plan))).build(), List.of(0)));
        return new SourceCells(scans).explained(b.project(b.field(1)).build());
    }

    /** The result's columns and some answers, which are expressions on a wider form of the traced plan. */
    private RelNode sorted(Traced traced, RelNode wider, List<RexNode> answers, @Nullable Long onlyRow) {
        RelNode rows = LogicalSort.create(
                Traced.shaped(wider, traced.plan(), Plans.on(traced.plan()).fields(), answers),
                traced.totalOrder(ordered.keys()),
                onlyRow == null ? null : Literals.integer(onlyRow),
                onlyRow == null ? null : Literals.integer(1));
        List<RexNode> fields = Plans.on(rows).fields();
        return tracer.rewriteSubQueries(
                Traced.shaped(rows, plan, fields, fields.subList(width(traced.plan()), fields.size())));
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
