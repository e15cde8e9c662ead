package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.any;
import static dev.weft.cleaning.scrub.RuleFormulas.not;

import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Cells;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.layer.Untouched;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * One {@code CREATE RULE}. Repairs are tried in order, each on what the last one left, until the row passes.
 *
 * @param demands one, but for a {@code DEPENDS} with several columns on its right
 * @param scope the condition that a row must meet for the rule to be about it
 * @param removes whether a row that no repair mends is removed
 */
public record Rule(String name, RelDataType table, List<Demand> demands, Optional<RexNode> scope, boolean removes)
        implements Layer {
    private static final Set<Kind> SPELT_IN_ONE_WAY = EnumSet.of(
            Kind.BOOLEAN, Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT, Kind.DECIMAL, Kind.TEXT, Kind.DATE, Kind.TIMESTAMP);

    /** A constraint with its repairs. */
    public record Demand(Constraint constraint, List<Repair> repairs) {
        ImmutableBitSet writes() {
            return ImmutableBitSet.union(repairs.stream().map(Repair::writes).toList());
        }
    }

    @Override
    public String title() {
        return "the rule " + name;
    }

    @Override
    public ImmutableBitSet reads() {
        return Stream.of(
                        scope.stream().map(RuleFormulas::columns),
                        demands.stream().map(demand -> demand.constraint().reads()),
                        repairs().map(Repair::reads))
                .flatMap(each -> each)
                .reduce(ImmutableBitSet.of(), ImmutableBitSet::union);
    }

    @Override
    public ImmutableBitSet writes() {
        return ImmutableBitSet.union(demands.stream().map(Demand::writes).toList());
    }

    @Override
    public ImmutableBitSet marks() {
        return demands.stream().map(demand -> demand.constraint().subjects()).reduce(writes(), ImmutableBitSet::union);
    }

    /** A repair of a grouping column moves rows between groups, and they are judged again there. */
    @Override
    public Optional<ImmutableBitSet> group() {
        return demands.get(0)
                .constraint()
                .group()
                .map(columns -> ImmutableBitSet.of(columns.except(writes()).asList().stream()
                        .filter(this::isSpeltInOneWay)
                        .toList()));
    }

    private boolean isSpeltInOneWay(int column) {
        RelDataType type = table.getFieldList().get(column).getType();
        return Types.asMostly(type).isEmpty()
                && SPELT_IN_ONE_WAY.contains(Types.of(type).kind());
    }

    @Override
    public boolean copiesWithinGroup() {
        return repairs().allMatch(MostFrequent.class::isInstance);
    }

    @Override
    public boolean isCostly() {
        return repairs().anyMatch(Nearest.class::isInstance);
    }

    @Override
    public Optional<Untouched> untouched(Cells rows) {
        if (!(demands.get(0).constraint() instanceof Check check)) {
            return Optional.empty();
        }
        RexNode condition =
                scope.map(about -> call("or", not(about), check.condition())).orElse(check.condition());
        // It is put to the stored rows, which may hold what only an earlier rule makes fit for it.
        return Optional.of(Untouched.unlessFalse(rows.forStore(rows.over(condition))))
                .filter(Untouched::cannotFail);
    }

    @Override
    public List<RexNode> couldMeet(RexNode condition) {
        List<Repair> all = repairs().toList();
        return group().isEmpty() && all.size() == 1 && all.get(0) instanceof Nearest nearest
                ? nearest.couldBecome(condition)
                : List.of();
    }

    @Override
    public void apply(Cells rows) {
        List<Breach> breaches = repair(rows, false);
        for (int at = 0; at < demands.size(); at++) {
            Constraint constraint = demands.get(at).constraint();
            for (int column : constraint.subjects()) {
                rows.flag(column, breaches.get(at).unmended(), constraint.chanceOfBeingRight());
            }
        }
        if (removes) {
            rows.remove(isBeyondRepair(breaches));
        }
    }

    /** Changes the cells, and removes nothing yet. A new rule has each repair {@linkplain Repair#weigh weighed} first. */
    List<Breach> repair(Cells rows, boolean isNew) {
        RexNode about =
                scope.map(condition -> rows.condition(rows.over(condition))).orElse(TRUE);
        List<Breach> breaches = new ArrayList<>();
        for (Demand demand : demands) {
            Judgement judgement = demand.constraint().judge(rows, about);
            RexNode unmended = judgement.violated();
            RexNode tied = FALSE;
            for (Repair repair : demand.repairs()) {
                Attempt attempt = new Attempt(rows, judgement, about, and(unmended, not(tied)));
                if (isNew) {
                    repair.weigh(attempt);
                }
                tied = any(Stream.of(tied, repair.apply(attempt)));
                unmended = rows.condition(and(unmended, judgement.stillViolated()));
            }
            breaches.add(new Breach(
                    demand.constraint().subjects().union(demand.writes()), judgement.violated(), unmended, tied));
        }
        return breaches;
    }

    static RexNode isBeyondRepair(List<Breach> breaches) {
        return any(breaches.stream().map(breach -> and(breach.unmended(), not(breach.tied()))));
    }

    private Stream<Repair> repairs() {
        return demands.stream().flatMap(demand -> demand.repairs().stream());
    }
}
