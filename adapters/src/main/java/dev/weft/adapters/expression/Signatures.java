package dev.weft.adapters.expression;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The functions of {@code functions.txt}, and the choice among those of one name. */
final class Signatures {
    private static final int NO_FIT = 1000;
    private static final Map<String, List<Signature>> BY_NAME = new HashMap<>();

    private record Signature(List<String> parameters, String result) {}

    static {
        FunctionTable.read(Signatures.class, "functions.txt").forEach((head, result) -> {
            int open = head.indexOf('(');
            List<String> parameters =
                    Splitter.on(',').omitEmptyStrings().splitToList(head.substring(open + 1, head.length() - 1));
            BY_NAME.computeIfAbsent(head.substring(0, open), name -> new ArrayList<>())
                    .add(new Signature(parameters, result));
        });
    }

    private Signatures() {}

    static Set<String> names() {
        return BY_NAME.keySet();
    }

    /** Calls the function that needs the least conversion; of equals, the first whose literals can be read. */
    static RexNode resolve(String name, List<RexNode> operands) {
        List<Signature> fitting = BY_NAME.getOrDefault(name, List.of()).stream()
                .filter(signature -> cost(signature, operands) < NO_FIT)
                .sorted(Comparator.comparingInt(signature -> cost(signature, operands)))
                .toList();
        WeftException firstFailure = null;
        for (Signature signature : fitting) {
            try {
                List<RexNode> converted = new ArrayList<>();
                for (int i = 0; i < operands.size(); i++) {
                    converted.add(Casts.cast(
                            operands.get(i), type(signature.parameters().get(i))));
                }
                return Function.call(name, type(signature.result()), converted);
            } catch (WeftException unreadable) {
                firstFailure = firstFailure == null ? unreadable : firstFailure;
            }
        }
        throw firstFailure != null ? firstFailure : Expressions.mismatch(name, operands);
    }

    private static int cost(Signature signature, List<RexNode> operands) {
        if (signature.parameters().size() != operands.size()) {
            return NO_FIT;
        }
        int cost = 0;
        for (int i = 0; i < operands.size(); i++) {
            cost += cost(operands.get(i).getType(), type(signature.parameters().get(i)));
        }
        return cost;
    }

    private static int cost(RelDataType operand, RelDataType parameter) {
        DataType from = Types.of(operand);
        DataType to = Types.of(parameter);
        if (Types.isUntyped(operand)) {
            return to.kind() == Kind.TEXT ? 0 : 1;
        }
        if (Types.asMostly(operand).isPresent() && to.kind() != Kind.TEXT) {
            return 1 + cost(CommonType.intended(operand), parameter);
        }
        if (Types.same(operand, parameter) || (from.equals(to) && !from.isNumber())) {
            return 0;
        }
        if (from.isNumber() && to.isNumber()) {
            boolean numeric = from.kind() == Kind.DECIMAL || Types.isQuotient(operand);
            if (to.isInteger()) {
                // Stores without types give bigint for every whole number, so it may narrow, unlike in PostgreSQL.
                return !from.isInteger() ? NO_FIT : from.kind() == Kind.BIGINT ? 2 : 1;
            }
            return Types.isQuotient(parameter) ? (numeric ? 1 : from.isInteger() ? 4 : NO_FIT) : 3;
        }
        if (from.isTemporal() && to.isTemporal() && to.kind() != Kind.DATE) {
            return from.kind() == Kind.TIMESTAMPTZ ? 3 : 2;
        }
        return from.kind() == Kind.ARRAY
                        && to.kind() == Kind.ARRAY
                        && Types.isUntyped(requireNonNull(operand.getComponentType()))
                ? 1
                : NO_FIT;
    }

    private static RelDataType type(String name) {
        if (name.endsWith("[]")) {
            return Types.toCalcite(DataType.arrayOf(Types.of(type(name.substring(0, name.length() - 2)))));
        }
        return name.equals("quotient")
                ? Types.QUOTIENT
                : Types.toCalcite(DataType.of(Kind.valueOf(name.toUpperCase(Locale.ROOT))));
    }
}
