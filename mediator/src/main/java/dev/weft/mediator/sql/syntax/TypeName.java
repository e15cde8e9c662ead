package dev.weft.mediator.sql.syntax;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.expression.UndecidedText;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/**
 * A type as a cast names it.
 *
 * @param modifiers the numbers in parentheses after it
 */
record TypeName(String name, List<Integer> modifiers, boolean array) {
    /** In binary. */
    private static final int DIGITS_OF_REAL = 24;

    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            entry("int", "int4"),
            entry("integer", "int4"),
            entry("smallint", "int2"),
            entry("bigint", "int8"),
            entry("decimal", "numeric"),
            entry("dec", "numeric"),
            entry("real", "float4"),
            entry("float", "float8"),
            entry("double", "float8"),
            entry("boolean", "bool"),
            entry("char", "bpchar"),
            entry("character", "bpchar"));
    private static final Map<String, DataType> TYPES = Map.ofEntries(
            entry("int2", DataType.SMALLINT),
            entry("int4", DataType.INTEGER),
            entry("int8", DataType.BIGINT),
            entry("numeric", DataType.trimmedDecimal(DataType.MAX_PRECISION, 12)),
            entry("float4", DataType.REAL),
            entry("float8", DataType.DOUBLE),
            entry("bool", DataType.BOOLEAN),
            entry("text", DataType.TEXT),
            entry("varchar", DataType.TEXT),
            entry("bpchar", DataType.TEXT),
            entry("uuid", DataType.TEXT),
            entry("json", DataType.JSON),
            entry("jsonb", DataType.JSON),
            entry("bytea", DataType.BYTES),
            entry("date", DataType.DATE),
            entry("time", DataType.TIME),
            entry("timestamp", DataType.TIMESTAMP),
            entry("timestamptz", DataType.TIMESTAMPTZ),
            entry("interval", DataType.INTERVAL));

    private static boolean isKnown(String word) {
        return TYPES.containsKey(SYNONYMS.getOrDefault(word, word));
    }

    /** Whether a type and then text come next. The same word may else be a column or a function. */
    static boolean isBeforeText(Tokens tokens) {
        if (!isKnown(tokens.peek().key())) {
            return false;
        }
        int end = Set.of("precision", "varying").contains(tokens.peek(1).key()) ? 2 : 1;
        if (tokens.peek(end).key().equals("(")) {
            end = tokens.distanceTo(end + 1, Set.of()) + 1;
        }
        boolean zoned = Set.of("with", "without").contains(tokens.peek(end).key())
                && tokens.peek(end + 1).key().equals("time");
        return zoned || tokens.peek(end).kind() == Kind.TEXT;
    }

    /** In a cast, a bare {@code char} is {@code char(1)}. */
    static TypeName parse(Tokens tokens) {
        boolean isChar = tokens.at("char") || tokens.at("character");
        TypeName type = parseBeforeText(tokens);
        return isChar && type.name.equals("bpchar") && type.modifiers.isEmpty()
                ? new TypeName(type.name, List.of(1), type.array)
                : type;
    }

    /** As in {@code char 'abc'}, where it has any length, as {@code bpchar} always has. */
    static TypeName parseBeforeText(Tokens tokens) {
        String word = tokens.peek().key();
        if (!isKnown(word)) {
            throw tokens.atName()
                    ? tokens.unsupported("The type " + tokens.peek().text())
                    : tokens.expected("a type");
        }
        tokens.next();
        String name = SYNONYMS.getOrDefault(word, word);
        if (word.equals("double")) {
            tokens.accept("precision");
        } else if (name.equals("bpchar") && tokens.accept("varying")) {
            name = "varchar";
        }
        List<Integer> modifiers = tokens.at("(") ? tokens.listInParentheses(() -> modifier(tokens)) : List.of();
        if (word.equals("float") && modifiers.size() == 1) {
            name = modifiers.get(0) <= DIGITS_OF_REAL ? "float4" : "float8";
            modifiers = List.of();
        }
        if (name.equals("timestamp") && tokens.accept("with", "time", "zone")) {
            name = "timestamptz";
        }
        tokens.accept("without", "time", "zone");
        TypeName type = new TypeName(name, modifiers, tokens.accept("[", "]"));
        if (!type.hasUsableModifiers()) {
            throw tokens.unsupported(
                    "The type " + word + modifiers.toString().replace('[', '(').replace(']', ')'));
        }
        return type;
    }

    private static int modifier(Tokens tokens) {
        if (!tokens.peek().text().matches("\\d{1,9}")) {
            throw tokens.expected("a whole number");
        }
        return Integer.parseInt(tokens.next().text());
    }

    private boolean hasUsableModifiers() {
        return modifiers.isEmpty()
                || switch (name) {
                    case "numeric" ->
                        modifiers.size() <= 2
                                && modifiers.get(0) > 0
                                && modifiers.get(0) <= DataType.MAX_PRECISION
                                && scale() <= modifiers.get(0);
                    case "varchar", "bpchar" -> modifiers.size() == 1 && !array;
                    case "time", "timestamp", "timestamptz" -> modifiers.equals(List.of(6));
                    default -> false;
                };
    }

    private int scale() {
        return modifiers.size() > 1 ? modifiers.get(1) : 0;
    }

    RexNode cast(RexNode value, boolean orNull) {
        boolean numeric = name.equals("numeric");
        if (numeric && modifiers.isEmpty() && !array) {
            return Casts.toNumeric(value, orNull);
        }
        DataType element = numeric && !modifiers.isEmpty()
                ? DataType.decimal(modifiers.get(0), scale())
                : requireNonNull(TYPES.get(name));
        DataType type = array ? DataType.arrayOf(element) : element;
        UndecidedText.refuseCast(value, type);
        RexNode cast = orNull ? Expressions.tryCast(value, type) : Expressions.cast(value, type);
        if (array) {
            return cast;
        }
        return switch (name) {
            case "uuid" -> Expressions.call(orNull ? "uuid_or_null" : "uuid", cast);
            case "jsonb" -> Expressions.call("jsonb", cast);
            case "varchar" -> cut(cast);
            case "bpchar" -> Expressions.call("rtrim", cut(cast));
            default -> cast;
        };
    }

    private RexNode cut(RexNode text) {
        return modifiers.isEmpty() ? text : Expressions.call("left", text, Literals.integer(modifiers.get(0)));
    }
}
