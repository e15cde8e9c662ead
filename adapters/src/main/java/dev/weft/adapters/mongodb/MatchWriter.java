package dev.weft.adapters.mongodb;

import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Writes SQL conditions as a {@code $match}.
 *
 * <p>SQL has three truth values and MongoDB two, so the opposite of a query is no translation of {@code NOT}: it would
 * find the NULLs too. Each condition is instead written for the outcome that is wanted of it, true or false.
 */
final class MatchWriter {
    /** The server refuses documents nested much deeper. */
    private static final int DEEPEST = 30;

    private final IntFunction<DocumentField> fields;
    private final boolean comparesByCodePoint;
    private final Set<DocumentField> tested = new LinkedHashSet<>();

    MatchWriter(IntFunction<DocumentField> fields, boolean comparesByCodePoint) {
        this.fields = fields;
        this.comparesByCodePoint = comparesByCodePoint;
    }

    /** The fields that the queries written so far rely on. */
    Set<DocumentField> tested() {
        return tested;
    }

    /** Empty if no document can be ruled out. */
    Optional<DocumentFilter> all(List<RexNode> conditions) {
        return combine(conditions, true, true, 0);
    }

    private Optional<DocumentFilter> combine(List<RexNode> conditions, boolean outcome, boolean needsAll, int depth) {
        List<DocumentFilter> parts = conditions.stream()
                .flatMap(condition -> write(condition, outcome, depth + 1).stream())
                .toList();
        boolean complete = parts.size() == conditions.size();
        if (parts.isEmpty() || (!complete && !needsAll)) {
            return Optional.empty();
        }
        return Optional.of(new DocumentFilter(
                DocumentFilter.join(
                        needsAll ? "$and" : "$or",
                        parts.stream().map(DocumentFilter::query).toList()),
                complete && parts.stream().allMatch(DocumentFilter::exact)));
    }

    private Optional<DocumentFilter> write(RexNode condition, boolean outcome, int depth) {
        if (depth > DEEPEST) {
            return Optional.empty();
        }
        if (Literals.isConstant(condition)) {
            return Optional.of(
                    Objects.equals(Literals.value(condition), outcome)
                            ? DocumentFilter.EVERYTHING
                            : DocumentFilter.NOTHING);
        }
        if (!(condition instanceof RexCall call)) {
            return field(condition).flatMap(field -> field.compare(SqlKind.EQUALS, outcome));
        }
        List<RexNode> operands = call.getOperands();
        if (Function.is(call, Comparisons.IN)) {
            return in(operands.get(0), operands.subList(1, operands.size()), outcome);
        }
        if (Function.is(call, "like") && Literals.isConstant(operands.get(1))) {
            return Literals.value(operands.get(1)) instanceof String pattern
                    ? field(operands.get(0)).flatMap(field -> field.like(pattern, outcome))
                    : Optional.of(DocumentFilter.NOTHING);
        }
        return switch (call.getKind()) {
            case AND -> combine(operands, outcome, outcome, depth);
            case OR -> combine(operands, outcome, !outcome, depth);
            case NOT -> write(operands.get(0), !outcome, depth + 1);
            case IS_NULL -> field(operands.get(0)).map(field -> field.isNull(outcome));
            case IS_NOT_NULL -> field(operands.get(0)).map(field -> field.isNull(!outcome));
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                compare(outcome ? call.getKind() : call.getKind().negateNullSafe(), operands.get(0), operands.get(1));
            default -> Optional.empty();
        };
    }

    private Optional<DocumentFilter> compare(SqlKind comparison, RexNode left, RexNode right) {
        if (!Literals.isConstant(right)) {
            return Literals.isConstant(left) ? compare(comparison.reverse(), right, left) : Optional.empty();
        }
        Object constant = Literals.value(right);
        return constant == null
                ? Optional.of(DocumentFilter.NOTHING)
                : field(left).flatMap(field -> field.compare(comparison, constant));
    }

    private Optional<DocumentFilter> in(RexNode value, List<RexNode> list, boolean outcome) {
        if (!list.stream().allMatch(Literals::isConstant)) {
            return Optional.empty();
        }
        List<Object> constants = new ArrayList<>();
        for (RexNode item : list) {
            Object constant = Literals.value(item);
            if (constant != null) {
                constants.add(constant);
            } else if (!outcome) {
                return Optional.of(DocumentFilter.NOTHING);
            }
        }
        return field(value).flatMap(field -> field.in(constants, outcome));
    }

    private Optional<FieldMatch> field(RexNode node) {
        RexInputRef input = column(node);
        if (input == null) {
            return Optional.empty();
        }
        DocumentField field = fields.apply(input.getIndex());
        Optional<FieldMatch> match = FieldMatch.of(field, comparesByCodePoint);
        match.ifPresent(testable -> tested.add(field));
        return match;
    }

    /** The column that an expression is, looking through a cast that changes no value. */
    private static @Nullable RexInputRef column(RexNode node) {
        if (node instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
            return widens(cast) ? column(cast.getOperands().get(0)) : null;
        }
        return node instanceof RexInputRef input ? input : null;
    }

    /** Whether a cast is between exact numbers, and changes none. */
    static boolean widens(RexCall cast) {
        return CommonType.widens(Types.of(cast.getOperands().get(0).getType()), Types.of(cast.getType()));
    }
}
