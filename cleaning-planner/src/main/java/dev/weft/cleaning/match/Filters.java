package dev.weft.cleaning.match;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Takes a query's conditions beneath a match, where that changes no answer.
 *
 * <pre>
 * Filter(left_zip = '10115')            Match(BLOCK BY zip)
 *   Match(BLOCK BY zip)          =>       Filter(zip = '10115')
 *     Scan(customers)                       Scan(customers)
 * </pre>
 *
 * A condition on a key by which every pass blocks keeps or drops whole clusters. Any other condition on one row holds only
 * for pairs that do not depend on each other: in a cluster or a stable matching, the row that it drops may be the link or
 * the rival. No row is kept from a sorted pass, since that would make neighbours of others.
 */
final class Filters {
    private final Match match;
    private final boolean pairsStandAlone;
    private final List<Set<RexNode>> onKeys = List.of(new LinkedHashSet<>(), new LinkedHashSet<>());
    private final List<Set<RexNode>> onRows = List.of(new LinkedHashSet<>(), new LinkedHashSet<>());

    Filters(Match match, boolean pairsStandAlone) {
        this.match = match;
        this.pairsStandAlone = pairsStandAlone;
    }

    /** Takes those conditions that read only one side's fields, of which it is given the places in the input. */
    void add(int side, List<RexNode> conditions, Map<Integer, Integer> places) {
        for (RexNode condition : conditions) {
            ImmutableBitSet fields = RelOptUtil.InputFinder.bits(condition);
            if (fields.isEmpty() || !places.keySet().containsAll(fields.asList())) {
                continue;
            }
            RexNode own = condition.accept(new RexShuttle() {
                @Override
                public RexNode visitInputRef(RexInputRef field) {
                    return match.field(side, requireNonNull(places.get(field.getIndex())));
                }
            });
            Optional<RexNode> other = onOtherSide(side, own);
            if (other.isPresent()) {
                onKeys.get(side).add(own);
                onKeys.get(1 - side).add(other.get());
            } else if (pairsStandAlone) {
                onRows.get(side).add(own);
            }
        }
    }

    /** The same condition on the other side's row, if it reads nothing but shared keys. */
    private Optional<RexNode> onOtherSide(int side, RexNode term) {
        for (Key key : match.sharedKeys()) {
            if (key.of(side).equals(term)) {
                return Optional.of(key.of(1 - side));
            }
        }
        if (!(term instanceof RexCall call)) {
            return Optional.of(term).filter(RexLiteral.class::isInstance);
        }
        List<RexNode> operands = call.getOperands().stream()
                .flatMap(operand -> onOtherSide(side, operand).stream())
                .toList();
        return operands.size() == call.getOperands().size()
                ? Optional.of(call.clone(call.getType(), operands))
                : Optional.empty();
    }

    /** The records that the conditions leave. */
    Records records(Planning planning) {
        boolean sorts = match.passes().stream().anyMatch(Pass.Neighbourhood.class::isInstance);
        List<RexNode> wanted = onRows.stream()
                .map(conditions -> RexUtil.composeConjunction(Literals.REX, conditions))
                .toList();
        List<RelNode> inputs = new ArrayList<>();
        for (int side = 0; side < match.inputs().size(); side++) {
            RelBuilder b = Plans.on(match.input(side)).filter(onKeys.get(side));
            if (!sorts) {
                b.filter(match.links() ? wanted.get(side) : RexUtil.composeDisjunction(Literals.REX, wanted));
            }
            inputs.add(b.build());
        }
        planning.explain("match " + match.name() + ": "
                + match.passes().stream().map(Pass::title).collect(Collectors.joining(", then ")) + "; "
                + why(sorts, !inputs.equals(match.inputs())));
        return new Records(match.over(inputs), wanted);
    }

    private String why(boolean sorts, boolean filtered) {
        if (!onKeys.get(0).isEmpty()) {
            return "after the filter on its blocking key, which keeps whole blocks";
        } else if (filtered) {
            return "after the filter on one side, since each pair stands alone";
        } else if (sorts) {
            return "reads all rows, since leaving one out would change the neighbours of others";
        }
        return pairsStandAlone
                ? "reads all rows, since any of them may be in a pair that is wanted"
                : "reads all rows, since only a filter on a key of every pass keeps clusters whole";
    }
}
