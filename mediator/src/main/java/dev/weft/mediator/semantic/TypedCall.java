package dev.weft.mediator.semantic;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.linkage.semantic.Addresses;
import dev.weft.linkage.semantic.Operations;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.sql.syntax.Markers;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** One call of {@code SAME} or {@code MEMBER_OF}, written as plain comparisons. */
final class TypedCall {
    /** The ways to compare that a query can name besides the semantic types. */
    private static final Map<String, UnaryOperator<RexNode>> PLAIN =
            Map.of("text", Operations::asText, "number", Operations::asNumber);

    private final boolean same;
    private final String function;
    private final List<RexNode> values;
    private final Optional<String> named;
    private final TypeLibrary library;

    TypedCall(RexCall call, TypeLibrary library) {
        List<RexNode> operands = call.getOperands();
        this.same = Function.is(call, Markers.SAME);
        this.function = call.getOperator().getName().toUpperCase(Locale.ROOT);
        this.library = library;
        Optional<String> last = Optional.of(operands.get(operands.size() - 1))
                .filter(Literals::isConstant)
                .map(Literals::value)
                .filter(String.class::isInstance)
                .map(String.class::cast);
        boolean typed = operands.size() == (same ? 3 : 4)
                || (operands.size() == 3
                        && last.flatMap(library::find)
                                .filter(TypedCall::isOfNetworks)
                                .isPresent());
        if (typed && last.isEmpty()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "The last argument of this " + function + " must be a type's name in quotes, such as 'email'.");
        }
        this.named = typed ? last : Optional.empty();
        this.values = operands.subList(0, operands.size() - (typed ? 1 : 0));
    }

    /** The operands but for the type's name. */
    List<RexNode> values() {
        return values;
    }

    String function() {
        return function;
    }

    /** The condition, which is NULL for a misfit. The choice is asked only if the type is needed and not named. */
    RexNode condition(Supplier<Optional<SemanticType>> choice, Consumer<String> notes) {
        if (!same && values.size() == 2) {
            return Operations.between(
                    Operations.normalForm(Addresses.address(), values.get(0)),
                    Addresses.firstOf(values.get(1)),
                    Addresses.lastOf(values.get(1)));
        }
        if (named.filter("text"::equalsIgnoreCase).isEmpty()) {
            // Settling a column of a file that can be read in two ways fails, with the setting that decides it.
            values.stream()
                    .filter(value -> Types.asUndecided(value.getType()).isPresent())
                    .forEach(Casts::settled);
        }
        UnaryOperator<RexNode> key = named.map(this::byName).orElseGet(() -> unnamed(choice, notes));
        List<RexNode> keys = values.stream().map(key).toList();
        return same ? call("=", keys) : Operations.between(keys.get(0), keys.get(1), keys.get(2));
    }

    private UnaryOperator<RexNode> byName(String name) {
        return library.find(name)
                .map(this::byType)
                .or(() -> Optional.ofNullable(PLAIN.get(TypeLibrary.plain(name))))
                .orElseThrow(() -> library.unknown(name, List.of("text", "number")));
    }

    private UnaryOperator<RexNode> unnamed(Supplier<Optional<SemanticType>> choice, Consumer<String> notes) {
        List<DataType> types = values.stream().map(Operations::valueType).toList();
        if (types.stream().anyMatch(DataType::isTemporal)) {
            return Operations::asTime;
        }
        // Two columns of numbers can still hold one zip code with and without its last four digits, or a phone with and
        // without its country.
        if (types.stream().allMatch(DataType::isNumber)
                && (!same || values.stream().allMatch(Literals::isConstant))) {
            return Operations::asNumber;
        }
        return choice.get().map(this::byType).orElseGet(() -> {
            if (types.stream().anyMatch(DataType::isNumber)) {
                return Operations::asNumber;
            }
            if (types.stream().anyMatch(type -> type.kind() != DataType.Kind.TEXT)) {
                return value -> value;
            }
            if (!same) {
                throw new WeftException(
                        ErrorCode.INVALID_QUERY,
                        "MEMBER_OF cannot tell what these texts are. Name their type, as in"
                                + " MEMBER_OF(value, low, high, 'ip'), or 'number', 'date' or 'text'.");
            }
            notes.accept(
                    "SAME found no semantic type, so it compares text, ignoring case and spacing. To name one, write SAME(a, b, 'phone').");
            return Operations::asText;
        });
    }

    private UnaryOperator<RexNode> byType(SemanticType type) {
        if (same) {
            return value -> Operations.normalForm(type, value);
        }
        return value -> Operations.position(type, value)
                .map(position -> {
                    DataType order = Operations.valueType(position);
                    // The ends of a range of amounts or zip codes may be any numbers.
                    return order.isNumber() && !value.equals(values.get(0))
                            ? call("coalesce", position, Operations.asNumber(value))
                            : order.isTemporal() && Operations.valueType(value).isTemporal()
                                    ? Operations.asTime(value)
                                    : position;
                })
                .orElseGet(() -> Operations.asText(value));
    }

    private static boolean isOfNetworks(SemanticType type) {
        return List.of(Addresses.address().family(), Addresses.block().family()).contains(type.family());
    }
}
