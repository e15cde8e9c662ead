package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.real;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;

/**
 * Reads a score as a sum of weighted terms, so that one missing value does not make all of it NULL. A NULL term is left
 * out and the other weights grow in proportion, as long as more than half of the weight is known. A NULL that would be
 * subtracted counts as 0. Blank text is missing too, or all rows without a name would be alike.
 */
final class WeightedSum {
    private static final RelDataType DOUBLE = Types.toCalcite(DataType.DOUBLE);

    /** Just over a half, so that rounding in the weights does not decide. */
    private static final double LEAST_KNOWN = 0.500_000_001;

    /** These are NULL exactly when an operand is, which is quicker to test than calling them again. */
    private static final Set<String> MEASURES =
            Set.of("jaro_winkler", "levenshtein_similarity", "jaccard", "monge_elkan");

    private record Term(double weight, RexNode value) {}

    private final List<Term> terms = new ArrayList<>();
    private double constant;

    private WeightedSum() {}

    /** The score as a double. It is rounded to 12 places, so that 0.6 + 0.3 reaches 0.9. */
    static RexNode of(RexNode score) {
        WeightedSum sum = new WeightedSum();
        sum.add(1, withoutBlanks(score));
        return Function.call("round_score", DOUBLE, List.of(sum.total()));
    }

    private static RexNode withoutBlanks(RexNode score) {
        return score.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall given) {
                RexCall call = (RexCall) super.visitCall(given);
                if (!MEASURES.contains(call.getOperator().getName())) {
                    return call;
                }
                List<RexNode> operands = new ArrayList<>(call.getOperands());
                operands.subList(0, 2)
                        .replaceAll(
                                text -> Function.call("unless_blank", Types.nullable(text.getType()), List.of(text)));
                return call.clone(call.getType(), operands);
            }
        });
    }

    private void add(double weight, RexNode term) {
        List<RexNode> operands = term instanceof RexCall call ? call.getOperands() : List.of();
        boolean ofNumbers =
                operands.stream().allMatch(each -> Types.of(each.getType()).isNumber());
        if (number(term).isPresent()) {
            constant += weight * number(term).getAsDouble();
        } else if (ofNumbers && (Function.is(term, "+") || isPenalised(term))) {
            add(weight, operands.get(0));
            add(Function.is(term, "+") ? weight : -weight, operands.get(1));
        } else if (Function.is(term, "*") && number(operands.get(0)).isPresent()) {
            add(weight * number(operands.get(0)).getAsDouble(), operands.get(1));
        } else if (Function.is(term, "*") && number(operands.get(1)).isPresent()) {
            add(weight * number(operands.get(1)).getAsDouble(), operands.get(0));
        } else if (Function.is(term, "/")
                && !Types.of(term.getType()).isInteger()
                && number(operands.get(1)).orElse(0) != 0) {
            add(weight / number(operands.get(1)).getAsDouble(), operands.get(0));
        } else if (isToDouble(term) && ofNumbers) {
            add(weight, operands.get(0));
        } else {
            terms.add(new Term(weight, term));
        }
    }

    /** A distance that is taken from a constant is no penalty: 1 - distance is one measure, and missing if that is. */
    private static boolean isPenalised(RexNode term) {
        return Function.is(term, "-")
                && number(((RexCall) term).getOperands().get(0)).isEmpty();
    }

    private static boolean isToDouble(RexNode term) {
        return term.isA(SqlKind.CAST) && Types.of(term.getType()).equals(DataType.DOUBLE);
    }

    private static OptionalDouble number(RexNode term) {
        if (isToDouble(term)) {
            return number(((RexCall) term).getOperands().get(0));
        }
        return term instanceof RexLiteral && Literals.value(term) instanceof Number number
                ? OptionalDouble.of(number.doubleValue())
                : OptionalDouble.empty();
    }

    private RexNode total() {
        List<Term> added = terms.stream().filter(term -> term.weight() > 0).toList();
        if (added.isEmpty()) {
            // Nothing else speaks for the pair, so a NULL stays one.
            return terms.stream().map(WeightedSum::weighted).reduce(real(constant), WeightedSum::plus);
        }
        return terms.stream()
                .filter(term -> term.weight() < 0)
                .map(WeightedSum::orZero)
                .reduce(plus(real(constant), rescaled(added)), WeightedSum::plus);
    }

    private static RexNode rescaled(List<Term> added) {
        if (added.size() == 1) {
            return weighted(added.get(0));
        }
        double all = added.stream().mapToDouble(Term::weight).sum();
        RexNode known = added.stream()
                .map(term -> call("case", isKnown(term.value()), real(term.weight() / all), real(0)))
                .reduce(WeightedSum::plus)
                .orElseThrow();
        RexNode sum = added.stream()
                .map(WeightedSum::orZero)
                .reduce(WeightedSum::plus)
                .orElseThrow();
        return call(
                "case", call(">", known, real(LEAST_KNOWN)), call("/", sum, known), Literals.of(null, DataType.DOUBLE));
    }

    private static RexNode isKnown(RexNode value) {
        return value instanceof RexCall call
                        && MEASURES.contains(call.getOperator().getName())
                ? call(
                        "and",
                        call.getOperands().stream().map(WeightedSum::isKnown).toList())
                : call("is not null", value);
    }

    private static RexNode orZero(Term term) {
        return call("coalesce", weighted(term), real(0));
    }

    private static RexNode weighted(Term term) {
        return Function.call("unchecked_product", DOUBLE, List.of(real(term.weight()), real(term.value())));
    }

    private static RexNode plus(RexNode left, RexNode right) {
        return call("+", left, right);
    }
}
