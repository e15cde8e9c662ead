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
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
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
 * the rival. It can still name the blocks that matter, through {@link BlockLookup}. No row is kept from a sorted pass,
 * since that would make neighbours of others.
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
            } else {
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
        if (match.isLearned()) {
            planning.explain(
                    "match " + match.name() + ": learned; reads all rows, since each is weighed against its rivals");
            if (planning.runner().isRemote()) {
                planning.explain("match " + match.name()
                        + ": this machine fetches the compared columns, since a learned model runs in Java");
            }
            return Records.all(match);
        }
        List<RexNode> wanted = onRows.stream()
                .map(conditions -> RexUtil.composeConjunction(Literals.REX, pairsStandAlone ? conditions : List.of()))
                .toList();
        boolean sorts = match.passes().stream().anyMatch(Pass.Neighbourhood.class::isInstance);
        List<String> reasons = new ArrayList<>();
        Match left = match;
        if (!onKeys.get(0).isEmpty()) {
            left = filtered(left, side -> RexUtil.composeConjunction(Literals.REX, onKeys.get(side)));
            reasons.add("after the filter on its blocking key, which keeps whole blocks");
        }
        for (int side = 0; side < 2 && !sorts; side++) {
            Optional<List<RexNode>> blocks = onRows.get(side).isEmpty()
                    ? Optional.empty()
                    : BlockLookup.around(
                            left,
                            side,
                            RexUtil.composeConjunction(Literals.REX, onRows.get(side)),
                            blockings(),
                            planning.runner());
            if (blocks.isPresent()) {
                left = filtered(left, blocks.get()::get);
                reasons.add("only in the blocks of the rows that are wanted");
            }
        }
        Match sides = filtered(
                left, side -> match.links() ? wanted.get(side) : RexUtil.composeDisjunction(Literals.REX, wanted));
        if (!sorts && !sides.inputs().equals(left.inputs())) {
            left = sides;
            reasons.add("after the filter on one side, since each pair stands alone");
        }
        planning.explain("match " + match.name() + ": "
                + match.passes().stream().map(Pass::title).collect(Collectors.joining(", then ")) + "; "
                + (reasons.isEmpty()
                        ? whyAllRows(sorts)
                        : reasons.stream().distinct().collect(Collectors.joining("; "))));
        return new Records(left, wanted);
    }

    /** A pair lies in a block of some pass, and a cluster in one of the keys that all passes share. */
    private List<List<Key>> blockings() {
        return pairsStandAlone
                ? match.passes().stream()
                        .map(pass -> pass.keys().stream().filter(Key::isExact).toList())
                        .toList()
                : List.of(match.sharedKeys());
    }

    private static Match filtered(Match match, IntFunction<RexNode> conditions) {
        return match.over(IntStream.range(0, match.inputs().size())
                .mapToObj(side -> Plans.on(match.input(side))
                        .filter(conditions.apply(side))
                        .build())
                .toList());
    }

    private String whyAllRows(boolean sorts) {
        if (sorts) {
            return "reads all rows, since leaving one out would change the neighbours of others";
        }
        return pairsStandAlone
                ? "reads all rows, since any of them may be in a pair that is wanted"
                : "reads all rows, since only a key of every pass keeps clusters whole";
    }
}
