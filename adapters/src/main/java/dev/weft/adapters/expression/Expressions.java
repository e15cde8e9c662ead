package dev.weft.adapters.expression;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;

/** Builds PostgreSQL's operators and functions by name, converting the operands as PostgreSQL would. */
public final class Expressions {
    /** The functions whose types depend on their operands in ways that a line of {@code functions.txt} cannot say. */
    private static final Map<String, Definition> DEFINITIONS = new HashMap<>();

    /** Types one call. */
    interface Definition {
        RexNode build(String name, List<RexNode> operands);
    }

    /** Takes the definitions of one family of functions. */
    interface Registry {
        void define(int fewestOperands, int mostOperands, Definition definition, String... names);
    }

    static final int MANY = Integer.MAX_VALUE;

    static {
        Registry registry = (fewest, most, definition, names) -> {
            for (String each : names) {
                DEFINITIONS.put(each, (name, operands) -> {
                    if (operands.size() < fewest || operands.size() > most) {
                        throw mismatch(name, operands);
                    }
                    return definition.build(name, operands);
                });
            }
        };
        Comparisons.register(registry);
        Conditionals.register(registry);
        Arithmetic.register(registry);
        TextFunctions.register(registry);
        TimeFunctions.register(registry);
        Periods.register(registry);
        ArrayFunctions.register(registry);
        JsonFunctions.register(registry);
    }

    private Expressions() {}

    public static RexNode call(String name, RexNode... operands) {
        return call(name, List.of(operands));
    }

    /** A call of a function or operator, named in lower case. */
    public static RexNode call(String name, List<RexNode> operands) {
        checkExists(name);
        return DEFINITIONS.getOrDefault(name, Signatures::resolve).build(name, operands);
    }

    /** Refuses a name that {@link #call} does not know. */
    public static void checkExists(String name) {
        if (!DEFINITIONS.containsKey(name) && !Signatures.names().contains(name)) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    (isOperator(name) ? "The operator " : "The function ") + name + " is not supported."
                            + (isOperator(name) ? "" : advice(name)));
        }
    }

    private static String advice(String unknown) {
        return ForeignFunctions.equivalent(unknown)
                .map(equivalent -> " Write " + equivalent + ".")
                .orElseGet(() -> Suggestion.didYouMean(unknown, names()));
    }

    /** The names that {@link #call} knows, operators left out. */
    static Set<String> names() {
        Set<String> names = new TreeSet<>(DEFINITIONS.keySet());
        names.addAll(Signatures.names());
        names.removeIf(Expressions::isOperator);
        return names;
    }

    public static RexNode cast(RexNode value, DataType type) {
        return Casts.cast(value, Types.toCalcite(type));
    }

    /** A cast that gives NULL where {@link #cast} would fail on a value. */
    public static RexNode tryCast(RexNode value, DataType type) {
        return Casts.tryCast(value, Types.toCalcite(type));
    }

    /** The whole numbers from one to a greater. The caller knows them to be few enough for a cluster's worker to hold. */
    public static RexNode shortSeries(RexNode first, RexNode last) {
        return Function.call("short_series", call("series", first, last).getType(), List.of(first, last));
    }

    /** The engine's own cast. Its text for a value is not PostgreSQL's, but it reads it back exactly. */
    public static RexNode engineCast(RexNode value, DataType type) {
        return Function.call("engine_cast", Types.toCalcite(type), List.of(value));
    }

    static DataType typeOf(RexNode node) {
        return Types.of(node.getType());
    }

    /** The text of an operand that must be known when planning. */
    static String constantText(String function, RexNode operand) {
        if (Literals.valueIfConstant(operand) instanceof String text) {
            return text;
        }
        throw new WeftException(
                ErrorCode.NOT_SUPPORTED, function + " is supported only with a quoted constant for that argument.");
    }

    static WeftException mismatch(String name, List<RexNode> operands) {
        operands.forEach(UndecidedText::refuse);
        String types = operands.stream()
                .map(operand -> Types.name(operand.getType()))
                .collect(Collectors.joining(isOperator(name) ? " and " : ", "));
        return new WeftException(
                ErrorCode.INVALID_QUERY,
                isOperator(name)
                        ? "The operator " + name + " does not work on " + types
                                + ". A CAST can convert what has the wrong type."
                        : "There is no function " + name + "(" + types + "). Check the arguments, or CAST them.");
    }

    private static boolean isOperator(String name) {
        return !Character.isLetter(name.charAt(0));
    }
}
