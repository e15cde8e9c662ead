package dev.weft.web.jdbc;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.mediator.Outline;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answers of {@link DatabaseMetaData}, with the columns and order that it lays down. A source is a catalog. */
final class MetadataRows {
    private static final String TABLE = "TABLE";
    private static final String VIEW = "VIEW";
    private static final int RADIX = 10;

    private static final List<Field> TABLES = fields("TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT"
            + " TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION");
    private static final List<Field> COLUMNS =
            fields("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #DATA_TYPE TYPE_NAME"
                    + " #COLUMN_SIZE #BUFFER_LENGTH #DECIMAL_DIGITS #NUM_PREC_RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE"
                    + " #SQL_DATETIME_SUB #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA"
                    + " SCOPE_TABLE #SOURCE_DATA_TYPE IS_AUTOINCREMENT IS_GENERATEDCOLUMN");
    private static final List<Field> TYPES = fields("TYPE_NAME #DATA_TYPE #PRECISION LITERAL_PREFIX LITERAL_SUFFIX"
            + " CREATE_PARAMS #NULLABLE ?CASE_SENSITIVE #SEARCHABLE ?UNSIGNED_ATTRIBUTE ?FIXED_PREC_SCALE"
            + " ?AUTO_INCREMENT LOCAL_TYPE_NAME #MINIMUM_SCALE #MAXIMUM_SCALE #SQL_DATA_TYPE #SQL_DATETIME_SUB"
            + " #NUM_PREC_RADIX");

    private final Outline outline;

    /** Which tables are asked for. The catalog is a name, the others are patterns, and null stands for all. */
    record Wanted(
            @Nullable String catalog,
            @Nullable String schemas,
            @Nullable String tables) {}

    MetadataRows(Outline outline) {
        this.outline = outline;
    }

    /** A whole number's name starts with {@code #}, and a truth value's with {@code ?}. */
    private static List<Field> fields(String names) {
        return Stream.of(names.split(" "))
                .map(name -> switch (name.charAt(0)) {
                    case '#' -> new Field(name.substring(1), DataType.INTEGER);
                    case '?' -> new Field(name.substring(1), DataType.BOOLEAN);
                    default -> new Field(name, DataType.TEXT);
                })
                .toList();
    }

    Rows catalogs() {
        return Rows.of(
                fields("TABLE_CAT"), outline.sources().stream().map(List::of).toList());
    }

    Rows schemas(Wanted wanted) {
        return Rows.of(
                fields("TABLE_SCHEM TABLE_CATALOG"),
                find(wanted, sources(wanted))
                        .filter(table -> !table.schema().isEmpty())
                        .map(table -> List.of(table.schema(), table.source()))
                        .distinct()
                        .toList());
    }

    /** @param types null for all */
    Rows tables(Wanted wanted, @Nullable List<String> types) {
        Stream<String> sources = sources(wanted)
                .filter(source -> types == null || types.contains(typeOf(source)))
                .sorted(Comparator.comparing(this::typeOf));
        return Rows.of(
                TABLES,
                find(wanted, sources)
                        .map(table -> row(table, typeOf(table.source()), "", null, null, null, null, null))
                        .toList());
    }

    Rows columns(Wanted wanted, @Nullable String pattern) {
        Predicate<String> isWanted = NamePattern.of(pattern);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (TableName table : find(wanted, sources(wanted)).toList()) {
            List<Outline.Column> columns = outline.columns(table);
            for (int i = 0; i < columns.size(); i++) {
                if (isWanted.test(columns.get(i).field().name())) {
                    rows.add(column(table, columns.get(i), i + 1));
                }
            }
        }
        return Rows.of(COLUMNS, rows);
    }

    private static List<@Nullable Object> column(TableName table, Outline.Column column, int position) {
        DataType type = column.field().type();
        JdbcType jdbc = JdbcType.of(type);
        return row(
                table,
                column.field().name(),
                jdbc.id(),
                JdbcType.name(type),
                jdbc.size(),
                null,
                JdbcType.scale(type),
                RADIX,
                column.isInPrimaryKey() ? DatabaseMetaData.columnNoNulls : DatabaseMetaData.columnNullable,
                column.comment(),
                null,
                null,
                null,
                null,
                position,
                column.isInPrimaryKey() ? "NO" : "YES",
                null,
                null,
                null,
                null,
                "",
                "");
    }

    static Rows tableTypes() {
        return Rows.of(fields("TABLE_TYPE"), List.of(List.of(TABLE), List.of(VIEW)));
    }

    static Rows types() {
        return Rows.of(
                TYPES,
                Stream.of(Kind.values())
                        .map(MetadataRows::widest)
                        .sorted(Comparator.comparingInt(
                                type -> JdbcType.of(type).id()))
                        .map(MetadataRows::type)
                        .toList());
    }

    private static DataType widest(Kind kind) {
        return switch (kind) {
            case DECIMAL -> DataType.decimal(DataType.MAX_PRECISION, DataType.MAX_PRECISION);
            case ARRAY -> DataType.arrayOf(DataType.TEXT);
            default -> DataType.of(kind);
        };
    }

    private static List<@Nullable Object> type(DataType type) {
        JdbcType jdbc = JdbcType.of(type);
        boolean isText = type.kind() == Kind.TEXT;
        String quote = type.isNumber() || type.kind() == Kind.BOOLEAN ? null : "'";
        return Arrays.asList(
                JdbcType.name(type),
                jdbc.id(),
                jdbc.size(),
                quote,
                quote,
                type.kind() == Kind.DECIMAL ? "precision,scale" : null,
                DatabaseMetaData.typeNullable,
                isText,
                isText ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic,
                false,
                false,
                false,
                null,
                0,
                JdbcType.scale(type),
                null,
                null,
                RADIX);
    }

    private Stream<String> sources(Wanted wanted) {
        return outline.sources().stream()
                .filter(source -> wanted.catalog() == null || source.equalsIgnoreCase(wanted.catalog()));
    }

    private Stream<TableName> find(Wanted wanted, Stream<String> sources) {
        Predicate<String> schemas = NamePattern.of(wanted.schemas());
        Predicate<String> tables = NamePattern.of(wanted.tables());
        return sources.flatMap(source -> outline.tables(source).stream())
                .filter(table -> schemas.test(table.schema()) && tables.test(table.table()));
    }

    private String typeOf(String source) {
        return outline.holdsViews(source) ? VIEW : TABLE;
    }

    private static List<@Nullable Object> row(TableName table, @Nullable Object... rest) {
        List<@Nullable Object> row = new ArrayList<>();
        row.add(table.source());
        row.add(table.schema().isEmpty() ? null : table.schema());
        row.add(table.table());
        row.addAll(Arrays.asList(rest));
        return row;
    }
}
