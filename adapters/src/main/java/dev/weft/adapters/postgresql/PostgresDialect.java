package dev.weft.adapters.postgresql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.ExactValues;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.IntervalText;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.postgresql.StoredColumn.Equality;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.Templates;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's SQL, for one plan. The server has Weft's meaning but for collations, so text is ordered in "C", and
 * what depends on a locale stays with the engine. A quotient is computed as a numeric, and handed on as a double.
 */
final class PostgresDialect implements Dialect {
    private static final Templates TEMPLATES = new Templates(PostgresDialect.class, type -> typeName(Types.of(type)));

    private final java.util.function.Function<TableSchema, StoredTable> storage;
    private final boolean unicode;
    private final Set<TableName> tables = new LinkedHashSet<>();

    /** The columns that are read through a cast, by the SQL that reads them. */
    private final Map<String, Indexed> indexed = new HashMap<>();

    private record Indexed(String bare, StoredColumn stored) {}

    PostgresDialect(java.util.function.Function<TableSchema, StoredTable> storage, boolean unicode) {
        this.storage = storage;
        this.unicode = unicode;
    }

    /** The tables that the plan has read so far. */
    List<TableName> tables() {
        return List.copyOf(tables);
    }

    @Override
    public Relation relation(RelNode leaf, String alias) {
        TableSchema schema = SourceTable.of(leaf)
                .orElseThrow(() -> new Untranslatable(leaf.getRelTypeName()))
                .schema();
        tables.add(schema.name());
        StoredTable table = storage.apply(schema);
        List<String> columns = new ArrayList<>();
        for (StoredColumn column : table.columns()) {
            String bare = alias + "." + Dialect.quote(column.column().name());
            String read = column.cast().isEmpty() ? bare : "(" + bare + column.cast() + ")";
            if (!column.cast().isEmpty() && column.equality() != Equality.UNUSABLE) {
                indexed.put(read, new Indexed(bare, column));
            }
            columns.add(read);
        }
        return new Relation(table.sql() + " AS " + alias, columns);
    }

    @Override
    public void check(RelNode node) {
        if (node instanceof Join join && join.getJoinType() == JoinRelType.FULL) {
            // The server runs a full join only by hashing or merging.
            JoinInfo condition = join.analyzeCondition();
            if (!condition.isEqui()
                    || condition.leftKeys.isEmpty()
                    || !RelOptUtil.conjunctions(join.getCondition()).stream()
                            .allMatch(each -> each.isA(SqlKind.EQUALS))) {
                throw new Untranslatable("a full join on more than equalities");
            }
        }
    }

    @Override
    public String literal(@Nullable Object value, RelDataType type) {
        return literal(value, Types.of(type));
    }

    private String literal(@Nullable Object value, DataType type) {
        if (value == null) {
            return "NULL::" + typeName(type);
        }
        return switch (type.kind()) {
            case BOOLEAN -> value.toString();
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(element -> literal(element, type.elementType()))
                                .collect(Collectors.joining(", ", "ARRAY[", "]::" + typeName(type)));
            default ->
                type.kind() == Kind.INTEGER && (Long) value >= 0
                        ? value.toString()
                        : quoted(spelling(value)) + "::" + typeName(type);
        };
    }

    private static String spelling(Object value) {
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Interval interval) {
            return IntervalText.plain(interval);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    /** The E form means the same whatever {@code standard_conforming_strings} is set to. */
    private String quoted(String text) {
        if (text.indexOf('\0') >= 0 || (!unicode && !CharMatcher.ascii().matchesAllOf(text))) {
            throw new Untranslatable("text that the database cannot hold");
        }
        String quoted = Dialect.quoteText(text);
        return text.indexOf('\\') < 0 ? quoted : "E" + quoted.replace("\\", "\\\\");
    }

    private static String typeName(DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> "numeric";
            case DOUBLE -> "float8";
            case JSON -> "text";
            case ARRAY -> typeName(type.elementType()) + "[]";
            default -> type.toString();
        };
    }

    @Override
    public String cast(String operand, RelDataType fromType, RelDataType toType, boolean orNull) {
        DataType from = Types.of(fromType);
        DataType to = Types.of(toType);
        if (orNull || (Types.isQuotient(fromType) && to.kind() == Kind.TEXT)) {
            throw new Untranslatable("this cast");
        }
        if (Types.isQuotient(toType) && from.isNumber()) {
            return operand
                    + (Types.isQuotient(fromType) ? "::float8::numeric" : from.kind() == Kind.REAL ? "::numeric" : "")
                    + "::float8";
        }
        if (from.isNumber() && to.isNumber()) {
            String number = Types.isQuotient(fromType) && to.isInteger() ? operand + "::numeric" : operand;
            // A column's digits are only measured, and widening must not round away any that came since.
            boolean widens = from.kind() == Kind.DECIMAL && to.trimmed() && to.scale() >= from.scale();
            return widens ? number : number + "::" + (to.kind() == Kind.DECIMAL ? to : typeName(to));
        }
        boolean printsAlike = to.kind() == Kind.TEXT
                && (from.isInteger()
                        || Set.of(Kind.TEXT, Kind.JSON, Kind.BOOLEAN, Kind.DATE).contains(from.kind()));
        if (printsAlike
                || (from.isTemporal() && (to.isTemporal() || to.kind() == Kind.TIME))
                || (from.kind() == Kind.TEXT && to.isInteger())) {
            return operand + "::" + typeName(to);
        }
        throw new Untranslatable("this cast");
    }

    @Override
    public Templates templates() {
        return TEMPLATES;
    }

    @Override
    public String call(RexCall call, List<String> operands) {
        List<RexNode> arguments = call.getOperands();
        if (!unicode
                && !call.isA(SqlKind.EQUALS)
                && arguments.stream().anyMatch(each -> Types.of(each.getType()).kind() == Kind.TEXT)
                && !Function.is(call, Comparisons.IN)) {
            throw new Untranslatable("text in another encoding");
        }
        if (Function.is(call, Comparisons.IN)) {
            return among(operands.get(0), arguments.get(0).getType(), arguments.subList(1, arguments.size()));
        }
        for (int side = 0; call.isA(SqlKind.EQUALS) && side < 2; side++) {
            Indexed column = indexed.get(operands.get(side));
            Indexed other = indexed.get(operands.get(1 - side));
            RexNode value = arguments.get(1 - side);
            if (column != null && value instanceof RexLiteral constant && !constant.isNull()) {
                return among(operands.get(side), arguments.get(side).getType(), List.of(value));
            }
            if (column != null && other != null && column.stored().isComparableWith(other.stored())) {
                return throughIndex(
                        column, "(" + column.bare() + " = " + other.bare() + ")", TEMPLATES.call(call, operands));
            }
        }
        return TEMPLATES.call(call, readsJson(call) ? unprinted(operands) : operands);
    }

    private static boolean readsJson(RexCall call) {
        return Stream.of("->", "?", "json_text", "json_contains").anyMatch(name -> Function.is(call, name));
    }

    /** JSON is handed on as text. A function that reads it takes it from before that cast, and need not parse it again. */
    private static List<String> unprinted(List<String> operands) {
        List<String> changed = new ArrayList<>(operands);
        changed.set(0, operands.get(0).replaceFirst("::text\\)$", ")"));
        return changed;
    }

    @Override
    public RexCall restated(RexCall call) {
        return CaseFolding.withoutLocale(call);
    }

    /** One array of the column's own type plans quickly, and lets the server hash it. */
    private String among(String tested, RelDataType testedType, List<RexNode> constants) {
        DataType type = Types.of(testedType);
        if (type.kind() == Kind.ARRAY) {
            throw new Untranslatable("a list of arrays");
        }
        List<Object> values = constants.stream()
                .map(constant -> requireNonNull(Literals.value(constant)))
                .filter(value ->
                        !type.isInteger() || ExactValues.as(value, type).isPresent())
                .toList();
        Indexed column = indexed.get(tested);
        String plain = "(" + tested + " = ANY (" + array(values) + "::" + typeName(type) + "[]))";
        if (column == null) {
            return values.isEmpty() ? "(" + tested + " <> " + tested + ")" : plain;
        }
        boolean usable = values.stream()
                .allMatch(value -> switch (column.stored().equality()) {
                    case UUID -> Spelling.isUuid((String) value);
                    case PADDED -> !((String) value).endsWith(" ");
                    default -> true;
                });
        return usable ? throughIndex(column, "(" + column.bare() + " = ANY (" + array(values) + "))", plain) : plain;
    }

    private static String throughIndex(Indexed column, String indexable, String plain) {
        return column.stored().equality() == Equality.WIDER ? "(" + indexable + " AND " + plain + ")" : indexable;
    }

    private String array(List<Object> values) {
        return quoted(values.stream()
                .map(value -> value instanceof Number
                        ? spelling(value)
                        : '"' + spelling(value).replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(",", "{", "}")));
    }

    @Override
    public String ordered(String value, RelDataType type) {
        return collated(value, type, "C");
    }

    /** The server refuses an operator whose operands name different collations. */
    @Override
    public String unordered(String value, RelDataType type) {
        return collated(value, type, "default");
    }

    private String collated(String value, RelDataType type, String collation) {
        DataType sorted = Types.of(type);
        Kind kind = sorted.kind() == Kind.ARRAY ? sorted.elementType().kind() : sorted.kind();
        if (kind != Kind.TEXT && kind != Kind.JSON) {
            return value;
        }
        if (!unicode) {
            throw new Untranslatable("the order of text in another encoding");
        }
        return "(" + value + " COLLATE " + Dialect.quote(collation) + ")";
    }
}
