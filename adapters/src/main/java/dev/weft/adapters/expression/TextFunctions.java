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
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The functions on text that take any type, or that are said through others. */
final class TextFunctions {
    private static final RelDataType TEXT = Types.toCalcite(DataType.TEXT);
    private static final Pattern FORMAT_PIECE = Pattern.compile("([^%]+|%%)|%(?:([1-9]\\d?)\\$)?([sL])?");
    private static final Map<String, String> SYNONYMS = Map.of(
            "char_length",
            "length",
            "character_length",
            "length",
            "trim",
            "btrim",
            "edit_distance",
            "levenshtein",
            "~",
            "regexp_like",
            "~~",
            "like",
            "~~*",
            "ilike");

    private TextFunctions() {}

    static void register(Expressions.Registry registry) {
        SYNONYMS.forEach((name, meant) -> registry.define(1, 2, (same, operands) -> call(meant, operands), name));
        registry.define(2, 2, TextFunctions::join, "||");
        registry.define(1, MANY, (name, all) -> Function.call(name, TEXT, printed(all)), "concat");
        registry.define(2, MANY, (name, all) -> Function.call(name, TEXT, printed(all)), "concat_ws");
        registry.define(1, MANY, TextFunctions::format, "format");
        registry.define(2, 3, TextFunctions::like, "like", "ilike");
        registry.define(2, 2, (name, x) -> call("not", call(Comparisons.negated(name), x)), "not like", "not ilike");
        registry.define(1, 1, (name, x) -> call("*", call("octet_length", x), Literals.integer(8)), "bit_length");
        registry.define(
                1, 1, (name, x) -> Signatures.resolve(name, List.of(Casts.cast(x.get(0), TEXT))), "quote_literal");
        registry.define(
                1, 1, (name, x) -> call("coalesce", call("quote_literal", x), Literals.text("NULL")), "quote_nullable");
        registry.define(2, 2, TextFunctions::encoded, "convert_to");
        registry.define(1, 1, TextFunctions::uuid, "uuid");
        registry.define(2, 3, TextFunctions::substring, "substring");
        registry.define(2, 2, (name, x) -> call("regexp_like", x.get(0), x.get(1), Literals.text("i")), "~*");
        registry.define(2, 2, (name, x) -> call("not", call(name.substring(1), x)), "!~", "!~*", "!~~", "!~~*");
        registry.define(3, 4, TextFunctions::overlay, "overlay");
        registry.define(2, 2, TextFunctions::similar, "similar to");
        registry.define(3, 4, TextFunctions::replace, "regexp_replace");
        registry.define(
                2, 3, TextFunctions::search, "regexp_like", "regexp_match", "regexp_matches", "regexp_split_to_array");
        registry.define(2, 2, TextFunctions::search, "regexp_count", "regexp_substr");
        registry.define(0, MANY, (name, all) -> Function.call(name, TEXT, all), "fingerprint", "row_text");
        registry.define(1, 1, (name, x) -> Function.call(name, Types.toCalcite(DataType.BIGINT), x), "hash");
    }

    private static RexNode join(String name, List<RexNode> operands) {
        if (operands.stream().anyMatch(operand -> typeOf(operand).kind() == Kind.ARRAY)) {
            return call("array_cat", operands);
        }
        if (operands.stream().anyMatch(operand -> typeOf(operand).kind() == Kind.JSON)
                && operands.stream()
                        .allMatch(
                                operand -> typeOf(operand).kind() == Kind.JSON || Types.isUntyped(operand.getType()))) {
            return call("json_concat", operands);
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
        Matcher piece = FORMAT_PIECE.matcher(Expressions.constantText(name, operands.get(0)));
        int place = 0;
        while (piece.find()) {
            if (piece.group(1) != null) {
                parts.add(Literals.text(piece.group(1).replace("%%", "%")));
                continue;
            }
            place = piece.group(2) == null ? place + 1 : Integer.parseInt(piece.group(2));
            if (piece.group(3) == null || place >= operands.size()) {
                throw new WeftException(
                        ErrorCode.NOT_SUPPORTED, "format supports only the codes s and L, with an argument for each.");
            }
            RexNode value = printed(List.of(operands.get(place))).get(0);
            parts.add(piece.group(3).equals("L") ? call("quote_nullable", value) : value);
        }
        return call("concat", parts);
    }

    private static RexNode encoded(String name, List<RexNode> operands) {
        if (!Expressions.constantText(name, operands.get(1)).matches("(?i)utf-?8")) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "convert_to is supported only for UTF8.");
        }
        return Function.call("utf8", Types.toCalcite(DataType.BYTES), List.of(Casts.cast(operands.get(0), TEXT)));
    }

    private static RexNode uuid(String name, List<RexNode> operands) {
        return Literals.valueIfConstant(operands.get(0)) instanceof String text
                ? Literals.text(LiteralText.uuid(text))
                : Signatures.resolve(name, operands);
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
            pattern = Literals.text(SqlPatterns.like(Expressions.constantText(keyword, pattern), escape));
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
        String pattern = SqlPatterns.similar(Expressions.constantText("SIMILAR TO", operands.get(1)));
        return call("regexp_like", operands.get(0), Literals.text(pattern));
    }

    private static RexNode search(String name, List<RexNode> operands) {
        String flags = operands.size() > 2 ? Expressions.constantText(name, operands.get(2)) : "";
        boolean rows = name.equals("regexp_matches");
        RexNode pattern = name.equals("regexp_like") && written(operands.get(1)).isPresent()
                ? Literals.text(SqlPatterns.wholeWords(written(operands.get(1)).get()))
                : operands.get(1);
        List<RexNode> converted =
                List.of(searched(operands.get(0), pattern), regex(pattern, rows ? flags.replace("g", "") : flags));
        if (name.equals("regexp_split_to_array")
                && written(pattern).filter(text -> !text.isEmpty()).isPresent()) {
            return call("regexp_split_on_text", converted);
        }
        if (!name.startsWith("regexp_match")) {
            return Signatures.resolve(name, converted);
        }
        int groups = SqlPatterns.groups(Expressions.constantText(name, operands.get(1)));
        List<RexNode> captures = new ArrayList<>();
        for (int group = Math.min(1, groups); group <= groups; group++) {
            RexNode all = call("regexp_groups", converted.get(0), converted.get(1), Literals.integer(group));
            RexNode first = Literals.integer(1);
            captures.add(
                    rows
                            ? call(
                                    ArrayFunctions.UNNEST,
                                    flags.contains("g") ? all : call("array_slice", all, first, first))
                            : call("element", all, first));
        }
        if (rows) {
            return call("array", captures);
        }
        RexNode none = Literals.of(null, DataType.arrayOf(DataType.TEXT));
        return call("case", Signatures.resolve("regexp_like", converted), call("array", captures), none);
    }

    private static RexNode replace(String name, List<RexNode> operands) {
        String flags = operands.size() > 3 ? Expressions.constantText(name, operands.get(3)) : "";
        RexNode replacement = operands.get(2);
        if (Literals.valueIfConstant(replacement) instanceof String text) {
            replacement = Literals.text(SqlPatterns.replacement(text));
        }
        RexNode scope = Literals.text(flags.contains("g") ? "g" : "");
        return Signatures.resolve(
                name,
                List.of(
                        searched(operands.get(0), operands.get(1)),
                        regex(operands.get(1), flags.replace("g", "")),
                        replacement,
                        scope));
    }

    private static Optional<String> written(RexNode operand) {
        return Literals.valueIfConstant(operand) instanceof String text ? Optional.of(text) : Optional.empty();
    }

    /** The text, failing where the engine would put the edge of a word in the wrong place. */
    private static RexNode searched(RexNode text, RexNode pattern) {
        return written(pattern).filter(SqlPatterns::hasWordEdges).isPresent() ? call("ascii_words", text) : text;
    }

    private static RexNode regex(RexNode pattern, String flags) {
        return Literals.valueIfConstant(pattern) instanceof String text
                ? Literals.text(SqlPatterns.flags(flags) + SqlPatterns.regex(text))
                : call("||", Literals.text(SqlPatterns.flags(flags)), pattern);
    }
}
