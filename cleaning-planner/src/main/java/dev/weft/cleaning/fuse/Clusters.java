package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.fuse.Fusion.Mark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Writes one part of a fusion over members that all have a cluster. Cascades are windows over the cluster, which mark the
 * rows that are left, and one aggregate then makes the fused row. The members are read once.
 */
final class Clusters {
    private final Fusion fusion;
    private final Sheet sheet;
    private final List<RexNode> fields;
    private final List<RexNode> cluster;
    private final RexNode place;
    private final Map<Integer, Candidates> resolved = new HashMap<>();

    private Clusters(Fusion fusion, RelNode members, boolean isTraced) {
        this.fusion = fusion;
        this.sheet = new Sheet(members, isTraced);
        this.fields = Plans.on(members).fields();
        RexNode shared = mark(Mark.CLUSTER);
        this.cluster = List.of(sheet.note(
                isTraced
                        ? call(
                                "coalesce",
                                call("||", Literals.text("+"), shared),
                                call("||", Literals.text("-"), mark(Mark.NAME)))
                        : shared));
        this.place = sheet.number(cluster, fields.subList(fusion.firstOrderField(), fields.size()));
    }

    static Clusters of(Fusion fusion, RelNode members) {
        return new Clusters(fusion, members, false);
    }

    /** For lineage to follow. It also takes rows without a cluster. */
    static Clusters traced(Fusion fusion, RelNode members) {
        return new Clusters(fusion, members, true);
    }

    /** The id, then these columns, and last the cluster. */
    RelNode rows(ImmutableBitSet columns) {
        List<Outcome> outcomes = new ArrayList<>();

        outcomes.add(new Outcome(
                List.of(new Outcome.Part(
                        "any_value",
                        sheet.note(Terms.where(call("=", place, Terms.ONE), mark(Mark.NAME))),
                        Terms.TRUE)),
                parts -> parts.get(0)));
        columns.forEach(at -> outcomes.add(Outcome.of(sheet, fusion.columns().get(at), candidates(at))));
        RelBuilder b = Plans.on(sheet.plan());
        b.aggregate(
                b.groupKey(cluster),
                outcomes.stream()
                        .flatMap(outcome -> outcome.parts().stream())
                        .map(part -> part.call(b, place))
                        .toList());
        List<RexNode> cells = new ArrayList<>();
        int next = 1;
        for (Outcome outcome : outcomes) {
            cells.add(outcome.finish()
                    .apply(b.fields().subList(next, next + outcome.parts().size())));
            next += outcome.parts().size();
        }
        cells.add(b.field(0));
        return b.project(cells).build();
    }

    /** Fails if a column's cascade cannot work on its type. */
    void check(int column) {
        Outcome.of(sheet, fusion.columns().get(column), candidates(column));
    }

    /** For each member the id, its source, its key, its own values, and then the values chosen for these columns. */
    RelNode members(ImmutableBitSet chosen) {
        List<RexNode> terms = new ArrayList<>(List.of(id(), sheet.note(mark(Mark.SOURCE)), sheet.note(mark(Mark.ROW))));
        terms.addAll(fields.subList(0, fusion.width()));
        chosen.forEach(at -> terms.add(candidates(at).winner()));
        return Plans.on(sheet.plan()).project(terms).build();
    }

    /** For each of these columns' cells with several values left: the id, the column, those values, and the first of them. */
    RelNode conflicts(ImmutableBitSet columns) {
        RexNode id = id();
        List<RexNode> cell =
                eachColumn(columns, List.of(Candidates::standsForValue, candidates -> Terms.text(candidates.value())));
        sheet.filter(cell.get(1));
        RelBuilder b = Plans.on(sheet.plan()).project(id, cell.get(0), cell.get(2), place);
        b.aggregate(b.groupKey(0, 1), new Outcome.Part("array_agg", b.field(2), Terms.TRUE).call(b, b.field(3)));
        b.filter(call(">", call("cardinality", b.field(2)), Terms.ONE));
        return b.projectPlus(call("element", b.field(2), Terms.ONE)).build();
    }

    /** For each value in the votes on these columns, if it had a rival: the id, the column, the value and the belief in it. */
    RelNode votes(ImmutableBitSet columns) {
        RexNode id = id();
        List<RexNode> cell = eachColumn(
                columns,
                List.of(
                        this::hadRival,
                        candidates -> Terms.text(candidates.value()),
                        candidates -> candidates.ballot().orElseThrow().belief()));
        sheet.filter(cell.get(1));
        return Plans.on(sheet.plan())
                .project(id, cell.get(0), cell.get(2), cell.get(3))
                .build();
    }

    private RexNode hadRival(Candidates candidates) {
        RexNode stands = candidates.ballot().orElseThrow().standsForValue();
        return call("and", stands, call(">", sheet.across("count", Terms.tick(stands), cluster), Terms.ONE));
    }

    /** Repeats each row for some columns, and returns the column's name and then these facts about it. */
    private List<RexNode> eachColumn(ImmutableBitSet columns, List<Function<Candidates, RexNode>> facts) {
        List<Candidates> all = columns.asList().stream().map(this::candidates).toList();
        List<RexNode> arrays = new ArrayList<>();
        arrays.add(call(
                "array",
                columns.asList().stream()
                        .map(at -> Literals.text(fusion.columns().get(at).name()))
                        .toList()));
        facts.forEach(fact -> arrays.add(call("array", all.stream().map(fact).toList())));
        return sheet.unnest(arrays);
    }

    private RexNode id() {
        return sheet.across("min", Terms.where(call("=", place, Terms.ONE), mark(Mark.NAME)), cluster);
    }

    private Candidates candidates(int at) {
        Candidates known = resolved.get(at);
        if (known != null) {
            return known;
        }
        FusedColumn column = fusion.columns().get(at);
        RexNode seed = call("concat", Literals.text(column.name() + " "), mark(Mark.SOURCE), mark(Mark.ROW));
        Candidates candidates = new Candidates(
                sheet,
                new Candidates.Contest(
                        cluster, place, mark(Mark.SOURCE), seed, column.weights(), fields, this::candidates),
                fields.get(at));
        boolean gathers = column.cascade().get(0) instanceof Resolution.Computing first && first.gathers();
        if (fusion.answered().get(at) && !gathers) {
            candidates.favour(fields.get(fusion.width() + at));
        }
        candidates.apply(column.choices());
        resolved.put(at, candidates);
        return candidates;
    }

    private RexNode mark(Mark mark) {
        return fields.get(fusion.field(mark));
    }
}
