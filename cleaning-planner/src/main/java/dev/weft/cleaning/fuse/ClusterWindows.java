package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.algebra.Scalars.asText;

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
final class ClusterWindows {
    private final Fusion fusion;
    private final Sheet sheet;
    private final List<RexNode> fields;
    private final List<RexNode> cluster;
    private final RexNode place;
    private final Map<Integer, Contenders> resolved = new HashMap<>();

    private ClusterWindows(Fusion fusion, RelNode members, boolean isTraced) {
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

    static ClusterWindows of(Fusion fusion, RelNode members) {
        return new ClusterWindows(fusion, members, false);
    }

    /** For lineage to follow. It also takes rows without a cluster. */
    static ClusterWindows traced(Fusion fusion, RelNode members) {
        return new ClusterWindows(fusion, members, true);
    }

    /** The id, then these columns, and last the cluster. */
    RelNode rows(ImmutableBitSet columns) {
        List<FusedCell> fusedCells = new ArrayList<>();

        fusedCells.add(new FusedCell(
                List.of(new FusedCell.Part(
                        "any_value",
                        sheet.note(FusionFormulas.where(call("=", place, FusionFormulas.ONE), mark(Mark.NAME))),
                        TRUE)),
                parts -> parts.get(0)));
        columns.forEach(
                at -> fusedCells.add(FusedCell.of(sheet, fusion.columns().get(at), contenders(at))));
        RelBuilder b = Plans.on(sheet.plan());
        b.aggregate(
                b.groupKey(cluster),
                fusedCells.stream()
                        .flatMap(fused -> fused.parts().stream())
                        .map(part -> part.call(b, place))
                        .toList());
        List<RexNode> cells = new ArrayList<>();
        int next = 1;
        for (FusedCell fused : fusedCells) {
            cells.add(fused.finish()
                    .apply(b.fields().subList(next, next + fused.parts().size())));
            next += fused.parts().size();
        }
        cells.add(b.field(0));
        return b.project(cells).build();
    }

    /** Fails if a column's cascade cannot work on its type. */
    void check(int column) {
        FusedCell.of(sheet, fusion.columns().get(column), contenders(column));
    }

    /** For each member the id, its source, its key, its own values, and then the values chosen for these columns. */
    RelNode members(ImmutableBitSet chosen) {
        List<RexNode> terms = new ArrayList<>(List.of(id(), sheet.note(mark(Mark.SOURCE)), sheet.note(mark(Mark.ROW))));
        terms.addAll(fields.subList(0, fusion.width()));
        chosen.forEach(at -> terms.add(contenders(at).winner()));
        return Plans.on(sheet.plan()).project(terms).build();
    }

    /** For each of these columns' cells with several values left: the id, the column, those values, and the first of them. */
    RelNode conflicts(ImmutableBitSet columns) {
        RexNode id = id();
        List<RexNode> cell =
                eachColumn(columns, List.of(Contenders::standsForValue, contenders -> asText(contenders.value())));
        sheet.filter(cell.get(1));
        RelBuilder b = Plans.on(sheet.plan()).project(id, cell.get(0), cell.get(2), place);
        b.aggregate(b.groupKey(0, 1), new FusedCell.Part("array_agg", b.field(2), TRUE).call(b, b.field(3)));
        b.filter(call(">", call("cardinality", b.field(2)), FusionFormulas.ONE));
        return b.projectPlus(call("element", b.field(2), FusionFormulas.ONE)).build();
    }

    /** For each value in the votes on these columns, if it had a rival: the id, the column, the value and the belief in it. */
    RelNode votes(ImmutableBitSet columns) {
        RexNode id = id();
        List<RexNode> cell = eachColumn(
                columns,
                List.of(
                        this::hadRival,
                        contenders -> asText(contenders.value()),
                        contenders -> contenders.beliefVote().orElseThrow().belief()));
        sheet.filter(cell.get(1));
        return Plans.on(sheet.plan())
                .project(id, cell.get(0), cell.get(2), cell.get(3))
                .build();
    }

    private RexNode hadRival(Contenders contenders) {
        RexNode stands = contenders.beliefVote().orElseThrow().standsForValue();
        return call(
                "and",
                stands,
                call(">", sheet.across("count", FusionFormulas.tick(stands), cluster), FusionFormulas.ONE));
    }

    /** Repeats each row for some columns, and returns the column's name and then these facts about it. */
    private List<RexNode> eachColumn(ImmutableBitSet columns, List<Function<Contenders, RexNode>> facts) {
        List<Contenders> all = columns.asList().stream().map(this::contenders).toList();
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
        return sheet.across(
                "min", FusionFormulas.where(call("=", place, FusionFormulas.ONE), mark(Mark.NAME)), cluster);
    }

    private Contenders contenders(int at) {
        Contenders known = resolved.get(at);
        if (known != null) {
            return known;
        }
        FusedColumn column = fusion.columns().get(at);
        RexNode seed = call("concat", Literals.text(column.name() + " "), mark(Mark.SOURCE), mark(Mark.ROW));
        Contenders contenders = new Contenders(
                sheet,
                new Contenders.Contest(
                        cluster, place, mark(Mark.SOURCE), seed, column.weights(), fields, this::contenders),
                fields.get(at));
        boolean gathers = column.cascade().get(0) instanceof Resolution.Computing first && first.gathers();
        if (fusion.answered().get(at) && !gathers) {
            contenders.favour(fields.get(fusion.width() + at));
        }
        contenders.apply(column.choices());
        resolved.put(at, contenders);
        return contenders;
    }

    private RexNode mark(Mark mark) {
        return fields.get(fusion.field(mark));
    }
}
