package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.MANY;
import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The functions on text that take any type, or that are said through others. */
final class TextFunctions {
    private static final RelDataType TEXT = Types.toCalcite(DataType.TEXT);
    private static final Map<String, String> SYNONYMS = Map.of(
            "char_length", "length",
            "character_length", "length",
            "trim", "btrim",
            "~", "regexp_like",
            "~~", "like",
            "~~*", "ilike");

    private TextFunctions() {}

    static void register(Expressions.Registry registry) {
        SYNONYMS.forEach((name, meant) -> registry.define(1, 2, (same, operands) -> call(meant, operands), name));
        registry.define(2, 2, TextFunctions::join, "||");
        registry.define(1, MANY, (name, all) -> Function.call(name, TEXT, printed(all)), "concat");
        registry.define(2, MANY, (name, all) -> Function.call(name, TEXT, printed(all)), "concat_ws");
        registry.define(1, MANY, TextFunctions::format, "format");
        registry.define(2, 3, TextFunctions::like, "like", "ilike");
        registry.define(2, 3, TextFunctions::substring, "substring");
        registry.define(2, 2, (name, x) -> call("regexp_like", x.get(0), x.get(1), Literals.text("i")), "~*");
        registry.define(2, 2, (name, x) -> call("not", call(name.substring(1), x)), "!~", "!~*", "!~~", "!~~*");
        registry.define(3, 4, TextFunctions::overlay, "overlay");
        registry.define(2, 2, TextFunctions::similar, "similar to");
        registry.define(3, 4, TextFunctions::replace, "regexp_replace");
        registry.define(
                2, 3, TextFunctions::search, "regexp_like", "regexp_match", "regexp_matches", "regexp_split_to_array");
        registry.define(2, 2, TextFunctions::search, "regexp_count", "regexp_substr");
        registry.define(1, MANY, (name, all) -> Function.call(name, TEXT, all), "fingerprint");
        registry.define(1, 1, (name, x) -> Function.call(name, Types.toCalcite(DataType.BIGINT), x), "hash");
    }

    private static RexNode join(String name, List<RexNode> operands) {
        if (operands.stream().anyMatch(operand -> typeOf(operand).kind() == Kind.ARRAY)) {
            return call("array_cat", operands);
        }
        if (operands.stream().noneMatch(operand -> typeOf(operand).kind() == Kind.TEXT)) {
            throw Expressions.mismatch(name, operands);
        }
        return Function.call(
                name,
                TEXT,
                operands.stream().map(each -> Casts.cast(each, TEXT)).toList());
    }

    /** Values as PostgreSQL prints them, which differs from a cast only in that booleans are t and f. */
    private static List<RexNode> printed(List<RexNode> values) {
        return values.stream()
                .map(value -> typeOf(value).kind() == Kind.BOOLEAN
                        ? call("left", Casts.cast(value, TEXT), Literals.integer(1))
                        : Casts.cast(value, TEXT))
                .toList();
    }

    private static RexNode format(String name, List<RexNode> operands) {
        List<RexNode> parts = new ArrayList<>(List.of(Literals.text("")));
        String pattern = Expressions.constantText(name, operands.get(0));
        int next = 1;
        for (int at = 0; at < pattern.length(); ) {
            int percent = pattern.indexOf('%', at);
            if (percent != at) {
                int end = percent < 0 ? pattern.length() : percent;
                parts.add(Literals.text(pattern.substring(at, end)));
                at = end;
            } else if (pattern.startsWith("%%", at) || (pattern.startsWith("%s", at) && next < operands.size())) {
                parts.add(pattern.startsWith("%%", at) ? Literals.text("%") : operands.get(next++));
                at += 2;
            } else {
                throw new WeftException(
                        ErrorCode.NOT_SUPPORTED, "format supports only the code s, with an argument for each.");
            }
        }
        return call("concat", parts);
    }

    /** In plans a pattern always escapes with a backslash. */
    private static RexNode like(String name, List<RexNode> operands) {
        if (operands.size() == 2 && !Literals.isConstant(operands.get(1))) {
            return Signatures.resolve(name, operands);
        }
        String escape = operands.size() == 2 ? "\\" : Expressions.constantText("ESCAPE", operands.get(2));
        RexNode pattern = operands.get(1);
        if (!Literals.isConstant(pattern) || Literals.value(pattern) != null) {
            String keyword = name.toUpperCase(Locale.ROOT);
            pattern = Literals.text(Patterns.like(Expressions.constantText(keyword, pattern), escape));
        }
        return Signatures.resolve(name, List.of(operands.get(0), pattern));
    }

    private static RexNode substring(String name, List<RexNode> operands) {
        if (operands.size() == 3 || typeOf(operands.get(1)).kind() != Kind.TEXT) {
            return call("substr", operands);
        }
        return call("element", call("regexp_match", operands), Literals.integer(1));
    }

    private static RexNode overlay(String name, List<RexNode> operands) {
        RexNode start = operands.get(2);
        RexNode count = operands.size() > 3 ? operands.get(3) : call("length", operands.get(1));
        RexNode before = call("substr", operands.get(0), Literals.integer(1), call("-", start, Literals.integer(1)));
        return call(
                "||", call("||", before, operands.get(1)), call("substr", operands.get(0), call("+", start, count)));
    }

    private static RexNode similar(String name, List<RexNode> operands) {
        String pattern = Patterns.similar(Expressions.constantText("SIMILAR TO", operands.get(1)));
        return call("regexp_like", operands.get(0), Literals.text(pattern));
    }

    private static RexNode search(String name, List<RexNode> operands) {
        String flags = operands.size() > 2 ? Expressions.constantText(name, operands.get(2)) : "";
        List<RexNode> converted = new ArrayList<>(List.of(operands.get(0), regex(operands.get(1), flags)));
        if (!name.startsWith("regexp_match")) {
            return Signatures.resolve(name, converted);
        }
        if (name.equals("regexp_matches")) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "regexp_matches is not supported. Use regexp_match.");
        }
        int groups = Patterns.groups(Expressions.constantText(name, operands.get(1)));
        List<RexNode> captures = new ArrayList<>();
        for (int group = Math.min(1, groups); group <= groups; group++) {
            captures.add(call("regexp_group", converted.get(0), converted.get(1), Literals.integer(group)));
        }
        RexNode none = Literals.of(null, DataType.arrayOf(DataType.TEXT));
        return call("case", Signatures.resolve("regexp_like", converted), call("array", captures), none);
    }

    private static RexNode replace(String name, List<RexNode> operands) {
        String flags = operands.size() > 3 ? Expressions.constantText(name, operands.get(3)) : "";
        RexNode replacement = operands.get(2);
        if (Literals.isConstant(replacement) && Literals.value(replacement) instanceof String text) {
            replacement = Literals.text(Patterns.replacement(text));
        }
        RexNode scope = Literals.text(flags.contains("g") ? "g" : "");
        return Signatures.resolve(
                name, List.of(operands.get(0), regex(operands.get(1), flags.replace("g", "")), replacement, scope));
    }

    private static RexNode regex(RexNode pattern, String flags) {
        return Literals.isConstant(pattern) && Literals.value(pattern) instanceof String text
                ? Literals.text(Patterns.flags(flags) + Patterns.regex(text))
                : call("||", Literals.text(Patterns.flags(flags)), pattern);
    }
}
