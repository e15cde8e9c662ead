package dev.weft.cleaning.layer;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.algebra.Scalars;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.operator.Planning;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * Writes a table's layers as plain algebra, so that its store still does what it can. A condition on a changed column
 * is sent in a {@linkplain Widening wider form}. Failing that, the rows that no layer touches become a branch of their own:
 *
 * <pre>
 * Layered(city)           Union(
 *   Scan(customers)   =&gt;    Filter(city IN (the known ones), Scan(customers)),
 *                           the layers, over Filter(city NOT IN (the known ones), Scan(customers)))
 * </pre>
 *
 * Join keys and aggregates go to the store through the first branch as if nothing lay over it.
 */
final class Lowering {
    private final Planning planning;
    private final RelNode stored;
    private final Corrections corrections;
    private final Placement placement;
    private final List<RowNames> names;
    private final RelDataType rowType;
    private final Cells unlayered;
    private final IdentityHashMap<Layer, Optional<Untouched>> untouched = new IdentityHashMap<>();

    Lowering(
            Planning planning,
            RelNode stored,
            Corrections corrections,
            Placement placement,
            List<RowNames> names,
            RelDataType rowType) {
        this.planning = planning;
        this.stored = stored;
        this.corrections = corrections;
        this.placement = placement;
        this.names = names;
        this.rowType = rowType;
        this.unlayered = cells(stored);
    }

    RelNode lower() {
        describe();
        List<RexNode> wider = planning.optimises()
                ? new Widening(planning, placement, unlayered, this::untouched).conditions()
                : List.of();
        if (!wider.isEmpty()) {
            return layered(Plans.on(stored).filter(wider).build(), true);
        }
        return split().map(split -> {
                    explain(
                            "rows that nothing changes are read apart, so the store filters, joins and aggregates them");
                    Cells plain =
                            cells(Plans.on(stored).filter(split.untouched()).build());
                    RelNode both = Plans.on(shaped(plain, names(plain)))
                            .push(layered(
                                    Plans.on(stored).filter(split.touched()).build(), false))
                            .union(true)
                            .build();
                    return shaped(both, Plans.on(both).fields());
                })
                .orElseGet(() -> layered(stored, false));
    }

    private Optional<Untouched> split() {
        List<Layer> layers = placement.layers();
        boolean cheap = layers.stream().allMatch(Corrected.class::isInstance);
        if (!planning.optimises()
                || layers.stream().allMatch(layer -> layer.writes().isEmpty())
                || !(cheap || planning.combinesRows())
                // The store may test a condition before it sets the touched rows aside.
                || !placement.tests().stream().skip(1).flatMap(List::stream).allMatch(Conditions::cannotFail)
                || !layers.stream().allMatch(layer -> untouched(layer).isPresent())) {
            return Optional.empty();
        }
        List<Untouched> all =
                layers.stream().flatMap(layer -> untouched(layer).stream()).toList();
        RexNode touched = RexUtil.composeDisjunction(
                Literals.REX, all.stream().map(Untouched::touched).toList());
        RexNode others = RexUtil.composeConjunction(
                Literals.REX, all.stream().map(Untouched::untouched).toList());
        // Without the split, a correction under a fingerprint would have every row's worked out.
        return planning.isPushable(stored, touched)
                        || (cheap && corrections.key().isFingerprint())
                ? Optional.of(new Untouched(others, touched))
                : Optional.empty();
    }

    /** As conditions on the stored rows. They hold for a row that no earlier layer touched. */
    private Optional<Untouched> untouched(Layer layer) {
        return untouched.computeIfAbsent(
                layer, unused -> layer.group().isPresent() ? Optional.empty() : layer.untouched(unlayered));
    }

    private RelNode layered(RelNode rows, boolean isWidened) {
        Cells cells = cells(rows);
        if (!names.isEmpty()) {
            // Identical rows meet a condition alike, so it can go beneath their numbering, and on to the store.
            test(cells, 0);
        }
        List<RexNode> appended = names(cells);
        for (int done = 0; done < placement.layers().size(); done++) {
            Layer layer = placement.layers().get(done);
            if (done > 0 || names.isEmpty()) {
                test(cells, done);
            }
            if (isWidened) {
                // Few rows are left that fail the conditions, so a test of each is cheap.
                cells.builder()
                        .filter(placement.tests().get(done + 1).stream()
                                .flatMap(condition -> layer.couldMeet(condition).stream())
                                .map(cells::over)
                                .toList());
            }
            RelNode before = cells.builder().peek();
            int earlier = cells.changes().size();
            layer.apply(cells);
            RelNode after = cells.builder().peek();
            List<RexNode> changes =
                    cells.changes().subList(earlier, cells.changes().size());
            planning.count(table() + ", " + layer.title(), () -> counts(before, after, changes));
        }
        return shaped(cells, appended);
    }

    /** Filters by the conditions that are due after so many layers. */
    private void test(Cells cells, int done) {
        cells.builder()
                .filter(placement.tests().get(done).stream().map(cells::over).toList());
    }

    private static RelNode counts(RelNode before, RelNode after, List<RexNode> changes) {
        RexNode changed =
                changes.stream().map(Scalars::oneIf).reduce(Literals.integer(0), (one, other) -> call("+", one, other));
        RelBuilder b = Plans.on(before);
        b.aggregate(b.groupKey(), b.count());
        b.push(after).project(changed).aggregate(b.groupKey(), b.count(), b.sum(b.field(0)));
        b.join(JoinRelType.INNER, b.literal(true));
        return b.project(
                        List.of(b.field(0), b.field(2), call("-", b.field(0), b.field(1))),
                        List.of("rows seen", "cells changed", "rows removed"),
                        true)
                .build();
    }

    private void describe() {
        placement
                .dropped()
                .forEach(layer ->
                        explain(layer.title() + ": left out, since the query reads nothing that depends on it"));
        int tested = 0;
        for (int at = 0; at < placement.layers().size(); at++) {
            tested += placement.tests().get(at).size();
            Layer layer = placement.layers().get(at);
            boolean blocks = !placement.tests().get(at + 1).isEmpty();
            explain(layer.title() + ": "
                    + (tested == 0
                            ? "on the rows as they are read"
                            : "after " + Plurals.count(tested, "condition") + " that it cannot affect")
                    + (!blocks
                            ? ""
                            : layer.group().isPresent()
                                    ? "; before a condition, since it judges whole groups"
                                    : "; before a condition on its column"));
        }
    }

    private void explain(String line) {
        planning.explain(table() + ", " + line);
    }

    private TableName table() {
        return corrections.schema().name();
    }

    private Cells cells(RelNode rows) {
        return new Cells(planning.runner(), rows, corrections);
    }

    private List<RexNode> names(Cells cells) {
        return names.stream().flatMap(appended -> appended.of(cells).stream()).toList();
    }

    private RelNode shaped(Cells cells, List<RexNode> appended) {
        return shaped(
                cells.builder().peek(),
                Stream.concat(cells.values().stream(), appended.stream()).toList());
    }

    private RelNode shaped(RelNode rows, List<RexNode> values) {
        List<RexNode> typed = rowType.getFieldList().stream()
                .map(field -> typed(values.get(field.getIndex()), field.getType()))
                .toList();
        return LogicalProject.create(rows, List.of(), typed, rowType, Set.of());
    }
}
