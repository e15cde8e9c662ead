package dev.weft.cleaning.layer;

import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.collect.Lists;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Restates a condition that must wait for some layers as one on the stored rows, which keeps every row that could meet it
 * afterwards. The condition itself is still tested in its place.
 *
 * <pre>
 * city = 'Oslo', after CHECK (city IN cities)    =&gt;   city = 'Oslo' OR city NOT IN (the cities)
 * city = 'Oslo', after DEPENDS (zip) -&gt; (city)   =&gt;   zip IN (those of the rows with city = 'Oslo') OR zip IS NULL
 * </pre>
 *
 * Nothing is taken from a profile, so a misspelling that arrived since is found too. Listing only the misspellings that
 * are known would be wrong for just that reason.
 */
final class Widening {
    private final Planning planning;
    private final Placement placement;
    private final Cells unlayered;
    private final Function<Layer, Optional<Untouched>> untouched;

    Widening(Planning planning, Placement placement, Cells unlayered, Function<Layer, Optional<Untouched>> untouched) {
        this.planning = planning;
        this.placement = placement;
        this.unlayered = unlayered;
        this.untouched = untouched;
    }

    /** The wider forms that the store can test. */
    List<RexNode> conditions() {
        List<RexNode> wider = new ArrayList<>();
        for (int place = 1; place < placement.tests().size(); place++) {
            for (RexNode condition : placement.tests().get(place)) {
                if (Conditions.cannotFail(condition) && isPushable(unlayered.over(condition))) {
                    widen(condition, placement.layers().subList(0, place))
                            .filter(this::isPushable)
                            .ifPresent(wider::add);
                }
            }
        }
        if (!wider.isEmpty()) {
            planning.explain(
                    unlayered.schema().name() + ": the store is sent " + Plurals.count(wider.size(), "condition")
                            + " in a wider form, which keeps each row that cleaning could bring in; the exact form is tested afterwards");
        }
        return wider;
    }

    /**
     * Goes down the layers with the columns on which it depends which rows are needed. A row that is not kept is one that
     * none of the layers that write those columns touches, so it fails the condition afterwards as it does now.
     */
    private Optional<RexNode> widen(RexNode condition, List<Layer> below) {
        ImmutableBitSet columns = Conditions.fields(condition);
        List<RexNode> cases = new ArrayList<>(List.of(unlayered.over(condition)));
        Optional<ImmutableBitSet> wholeGroups = Optional.empty();
        for (Layer layer : Lists.reverse(below)) {
            boolean writes = layer.writes().intersects(columns);
            if (layer.group().isPresent()) {
                ImmutableBitSet group = wholeGroups
                        .orElse(layer.group().get())
                        .intersect(layer.group().get());
                // A value can be traced to a row of its group only if the condition, so far, is on that one column.
                boolean traceable = layer.copiesWithinGroup() && columns.cardinality() == 1 && cases.size() == 1;
                if (group.isEmpty() || (writes && !traceable)) {
                    return Optional.empty();
                }
                wholeGroups = Optional.of(group);
            } else if (writes) {
                Optional<Untouched> rows = untouched.apply(layer);
                if (rows.isEmpty()) {
                    return Optional.empty();
                }
                List<RexNode> tests = new ArrayList<>(List.of(rows.get().touched()));
                if (cases.size() == 1 && wholeGroups.isEmpty()) {
                    // No later layer writes the column, so what this one cannot bring in stays out.
                    layer.couldMeet(condition).stream()
                            .map(unlayered::over)
                            .filter(this::isPushable)
                            .findFirst()
                            .ifPresent(tests::add);
                }
                cases.add(RexUtil.composeConjunction(Literals.REX, tests));
                columns = columns.union(layer.reads());
            }
        }
        RexNode rows = RexUtil.composeDisjunction(Literals.REX, cases);
        return wholeGroups.isEmpty() ? Optional.of(rows) : wholeGroups.flatMap(group -> inGroupsOf(rows, group, below));
    }

    /** The rows that share a group with one that meets the condition, by a column of the group that nothing changes. */
    private Optional<RexNode> inGroupsOf(RexNode condition, ImmutableBitSet group, List<Layer> below) {
        ImmutableBitSet written =
                ImmutableBitSet.union(below.stream().map(Layer::writes).toList());
        return group.except(written).asList().stream()
                .findFirst()
                .filter(column -> isPushable(condition))
                .flatMap(column -> {
                    RexNode key = unlayered.values().get(column);
                    RelNode keys = Plans.on(unlayered.stored())
                            .filter(condition, call("is not null", key))
                            .project(key)
                            .build();
                    return Conditions.among(key, keys, planning.runner())
                            .map(listed -> call("or", listed, call("is null", key)));
                });
    }

    private boolean isPushable(RexNode condition) {
        return planning.isPushable(unlayered.stored(), condition);
    }
}
