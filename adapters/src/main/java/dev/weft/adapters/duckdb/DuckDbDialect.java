package dev.weft.adapters.duckdb;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.IntervalText;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.Templates;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** DuckDB's SQL, bent to PostgreSQL's meaning. It has every function of {@code Expressions}. */
final class DuckDbDialect implements Dialect {
    static final DuckDbDialect INSTANCE = new DuckDbDialect();

    /** DuckDB plans a longer list of constants slowly. */
    private static final int LONGEST_LIST = 400;

    /** DuckDB multiplies in 64 bits, and overflows, if both factors have at most this many digits. */
    private static final int DIGITS_IN_64_BITS = 18;

    private static final DuckDbCasts CASTS = new DuckDbCasts();

    private final Templates templates = new Templates(DuckDbDialect.class, type -> typeName(Types.of(type)));
    private final DuckDbBinder binder = new DuckDbBinder(templates);

    private DuckDbDialect() {}

    @Override
    public Relation relation(RelNode leaf, String alias) {
        if (!(leaf instanceof LocalScan scan)) {
            throw new Untranslatable(leaf.getRelTypeName());
        }
        if (scan.place() instanceof LocalScan.Parquet parquet) {
            return cached(ParquetSql.read(List.of(parquet.file())), alias, leaf);
        }
        if (scan.place() instanceof LocalScan.Numbered numbered) {
            return cached(ParquetSql.numbered(numbered.file()), alias, leaf);
        }
        int width = leaf.getRowType().getFieldCount();
        String from = scan.place() instanceof LocalScan.Offered offered
                ? ParquetSql.select(offered.files(), Types.fields(leaf.getRowType()))
                : scan.place() instanceof LocalScan.Streamed stream
                        ? sized(stream.name(), Math.max(1, width), (long) scan.rows())
                        : ((LocalScan.Held) scan.place()).name();
        return Relation.numbered(from, alias, width);
    }

    private static Relation cached(String file, String alias, RelNode leaf) {
        List<String> names = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (DataType type : Types.fieldTypes(leaf.getRowType())) {
            String name = "c" + names.size();
            names.add(name);
            columns.add("CAST(" + alias + "." + name + " AS " + typeName(type) + ")");
        }
        return new Relation(file + " AS " + alias + "(" + String.join(", ", names) + ")", columns);
    }

    /**
     * DuckDB takes a stream for one row, and would build a hash table of it in every join. A union with no rows of a
     * long range tells it the size, since it cannot see through the limit.
     */
    private static String sized(String stream, int columns, long rows) {
        return rows <= 1
                ? stream
                : "(FROM " + stream + " UNION ALL (SELECT " + String.join(", ", Collections.nCopies(columns, "NULL"))
                        + " FROM range(" + rows + ") LIMIT (SELECT 0)))";
    }

    @Override
    public String literal(@Nullable Object value, RelDataType type) {
        return literal(value, Types.of(type));
    }

    static String literal(@Nullable Object value, DataType type) {
        if (value == null) {
            return "CAST(NULL AS " + typeName(type) + ")";
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? "TRUE" : "FALSE";
            case TEXT, JSON -> text((String) value);
            case BYTES -> "unhex('" + HexFormat.of().formatHex((byte[]) value) + "')";
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(element -> literal(element, type.elementType()))
                                .collect(Collectors.joining(", ", "CAST([", "] AS " + typeName(type) + ")"));
            default ->
                type.kind() == DataType.Kind.INTEGER && (Long) value >= 0
                        ? value.toString()
                        : "CAST('" + spelling(value) + "' AS " + typeName(type) + ")";
        };
    }

    private static String spelling(Object value) {
        if (value instanceof Instant instant) {
            return spelling(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime timestamp) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp);
        } else if (value instanceof Interval interval) {
            return IntervalText.plain(interval);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    static String text(String value) {
        String quoted = Dialect.quoteText(value);
        return value.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    static String typeName(DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
            case TEXT, JSON -> "VARCHAR";
            case BYTES -> "BLOB";
            case TIMESTAMPTZ -> "TIMESTAMP";
            case ARRAY -> typeName(type.elementType()) + "[]";
            default -> type.kind().name();
        };
    }

    @Override
    public String cast(String operand, RelDataType from, RelDataType to, boolean orNull) {
        return binder.fill(CASTS.template(from, to, orNull), List.of(operand), to);
    }

    @Override
    public Templates templates() {
        return templates;
    }

    @Override
    public String call(RexCall call, List<String> operands) {
        DataType type = Types.of(call.getType());
        if (Function.is(call, "*") && type.kind() == DataType.Kind.DECIMAL && type.precision() > DIGITS_IN_64_BITS) {
            int scale = call.getOperands().get(0).getType().getScale();
            String wide = "CAST(" + operands.get(0) + " AS DECIMAL(" + type.precision() + "," + scale + "))";
            return templates.call(call, List.of(wide, operands.get(1)));
        }
        if (Function.is(call, Comparisons.IN) && operands.size() > LONGEST_LIST) {
            return longList(call, operands.get(0));
        }
        return binder.fill(templates.find(call), operands, call.getType());
    }

    /**
     * On Arm, DuckDB 2.0 gives wrong truth values when it compares two columns of 128-bit numbers, as wide decimals are.
     * It is right where it selects rows by the comparison, which it does in a {@code CASE}.
     */
    @Override
    public String value(RexCall call, List<String> operands) {
        String sql = call(call, operands);
        boolean isAffected = call.isA(SqlKind.BINARY_COMPARISON)
                && !call.isA(Set.of(SqlKind.IS_DISTINCT_FROM, SqlKind.IS_NOT_DISTINCT_FROM))
                && call.getOperands().stream().noneMatch(Literals::isConstant)
                && call.getOperands().stream()
                        .anyMatch(side -> Types.of(side.getType()).kind() == DataType.Kind.DECIMAL);
        return isAffected
                ? "CASE WHEN " + sql + " THEN TRUE WHEN " + operands.get(0) + " IS NOT NULL AND " + operands.get(1)
                        + " IS NOT NULL THEN FALSE END"
                : sql;
    }

    /** The constants as one text, which DuckDB splits quickly. */
    private static String longList(RexCall call, String tested) {
        List<RexNode> items = call.getOperands().subList(1, call.getOperands().size());
        DataType type =
                Types.of(CommonType.of(RexUtil.types(call.getOperands())).orElseThrow());
        boolean text = type.kind() == DataType.Kind.TEXT;
        String joined = items.stream()
                .map(item -> spelling(requireNonNull(Literals.value(item))))
                .map(item -> text ? HexFormat.of().formatHex(item.getBytes(StandardCharsets.UTF_8)) : item)
                .collect(Collectors.joining(","));
        if (!text && !type.isNumber() && !type.isTemporal()) {
            return items.stream()
                    .map(item -> literal(Literals.value(item), type))
                    .collect(Collectors.joining(", ", "(" + tested + " IN (", "))"));
        }
        String item = "unnest(string_split('" + joined + "', ','))";
        // Left to itself, DuckDB would round a decimal to the scale of a wider one.
        return "(CAST(" + tested + " AS " + typeName(type) + ") IN (SELECT "
                + (text ? "decode(unhex(" + item + "))" : "CAST(" + item + " AS " + typeName(type) + ")") + "))";
    }

    /** In a correlated {@code IN}, DuckDB can let a NULL that one outer row meets make another's answer unknown. */
    @Override
    public String among(String tested, String query, boolean correlated) {
        return correlated
                ? "(SELECT CASE max(coalesce(2 * CAST(listed.c0 = " + tested + " AS INTEGER), 1))"
                        + " WHEN 2 THEN TRUE WHEN 1 THEN NULL ELSE FALSE END FROM " + query + " AS listed)"
                : Dialect.super.among(tested, query, false);
    }

    @Override
    public boolean hasSemiJoins() {
        return true;
    }

    /** DuckDB takes a path to read as a pattern. This one matches only the path itself. */
    static String glob(Path path) {
        return path.toString().replaceAll("[*?\\[]", "[$0]");
    }
}
