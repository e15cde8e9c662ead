package dev.weft.mediator.sql;

import com.google.common.collect.ImmutableList;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.history.Definition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexLiteral;
import org.jspecify.annotations.Nullable;

/**
 * The tables of {@code information_schema}. A source is a catalog. One that has no schemas has one with its own name,
 * and Weft's views have neither catalog nor schema.
 */
final class InformationSchema {
    static final String NAME = "information_schema";

    private static final List<String> TABLES = List.of("schemata", "tables", "columns", "views");
    private static final List<String> TABLE_KEY = List.of("table_catalog", "table_schema", "table_name");
    private static final List<String> NUMBERS = List.of("ordinal_position", "numeric_precision", "numeric_scale");

    private final Catalog catalog;
    private final Function<TableName, TableSchema> columnsOf;
    private final List<String> sources;
    private final Map<String, String> views;
    private final Function<String, List<Field>> viewColumns;

    /** The description of just these sources and views. */
    InformationSchema(
            Catalog catalog,
            Function<TableName, TableSchema> columnsOf,
            List<String> sources,
            Map<String, String> views,
            Function<String, List<Field>> viewColumns) {
        this.catalog = catalog;
        this.columnsOf = columnsOf;
        this.sources = sources;
        this.views = views;
        this.viewColumns = viewColumns;
    }

    /** It fails if a source does, since a list with a part missing would look complete. */
    RelNode table(Name typed, RelOptCluster cluster) {
        String name = typed.pick(TABLES)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.NOT_SUPPORTED,
                        NAME + "." + typed.text() + " is not supported. There are " + String.join(", ", TABLES) + "."));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String source : name.equals("views") ? List.<String>of() : sources) {
            try {
                describeSource(name, source, rows);
            } catch (WeftException e) {
                throw new WeftException(
                        e.code(),
                        e.getMessage() + " To describe one source alone, read SOURCE." + NAME + "." + name + ".",
                        e);
            }
        }
        views.forEach((view, sql) -> {
            List<@Nullable Object> key = row(List.of(), null, null, view);
            switch (name) {
                case "tables" -> rows.add(row(key, isStored(view) ? "MATERIALIZED VIEW" : "VIEW"));
                case "views" -> rows.add(row(key, sql));
                case "columns" -> describeColumns(key, viewColumns.apply(view), List.of(), rows);
                default -> {}
            }
        });
        return values(cluster, columnNames(name), rows);
    }

    private boolean isStored(String view) {
        return catalog.definition(new Name(view, true))
                .filter(Definition::isStored)
                .isPresent();
    }

    private static List<String> columnNames(String table) {
        Stream<String> own = switch (table) {
            case "schemata" -> Stream.of("catalog_name", "schema_name");
            case "tables" -> Stream.of("table_type");
            case "views" -> Stream.of("view_definition");
            default ->
                Stream.of(
                        "column_name",
                        "ordinal_position",
                        "is_nullable",
                        "data_type",
                        "numeric_precision",
                        "numeric_scale");
        };
        return table.equals("schemata")
                ? own.toList()
                : Stream.concat(TABLE_KEY.stream(), own).toList();
    }

    private void describeSource(String name, String source, List<List<@Nullable Object>> rows) {
        List<TableName> tables = catalog.tables(source);
        String stated = catalog.source(source).defaultSchema();
        String defaultSchema = stated.isEmpty() ? source : stated;
        Set<String> schemas = new LinkedHashSet<>(List.of(defaultSchema));
        for (TableName table : tables) {
            String schema = table.schema().isEmpty() ? defaultSchema : table.schema();
            schemas.add(schema);
            List<@Nullable Object> key = row(List.of(), source, schema, table.table());
            if (name.equals("tables")) {
                rows.add(row(key, "BASE TABLE"));
            } else if (name.equals("columns")) {
                TableSchema described = columnsOf.apply(table);
                List<Field> fields = described.columns().stream()
                        .map(column -> new Field(column.name(), column.type()))
                        .toList();
                describeColumns(key, fields, described.primaryKey(), rows);
            }
        }
        if (name.equals("schemata")) {
            schemas.forEach(schema -> rows.add(row(List.of(), source, schema)));
        }
    }

    private static void describeColumns(
            List<@Nullable Object> key,
            List<Field> fields,
            List<String> primaryKey,
            List<List<@Nullable Object>> rows) {
        for (int i = 0; i < fields.size(); i++) {
            String name = ColumnLabels.label(fields.get(i).name());
            DataType type = fields.get(i).type();
            boolean decimal = type.kind() == DataType.Kind.DECIMAL && !type.trimmed();
            rows.add(row(
                    key,
                    name,
                    i + 1,
                    primaryKey.contains(name) ? "NO" : "YES",
                    standardName(type),
                    decimal ? type.precision() : null,
                    decimal ? type.scale() : null));
        }
    }

    private static String standardName(DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> "numeric";
            case DOUBLE -> "double precision";
            case JSON -> "jsonb";
            case TIME, TIMESTAMP -> type + " without time zone";
            case TIMESTAMPTZ -> "timestamp with time zone";
            case ARRAY -> "ARRAY";
            default -> type.toString();
        };
    }

    private static List<@Nullable Object> row(List<? extends @Nullable Object> start, @Nullable Object... more) {
        List<@Nullable Object> row = new ArrayList<>(start);
        Collections.addAll(row, more);
        return row;
    }

    private static RelNode values(RelOptCluster cluster, List<String> names, List<List<@Nullable Object>> rows) {
        List<Field> fields = names.stream()
                .map(name -> new Field(name, NUMBERS.contains(name) ? DataType.INTEGER : DataType.TEXT))
                .toList();
        return LogicalValues.create(
                cluster,
                Types.rowType(fields),
                rows.stream()
                        .map(row -> IntStream.range(0, fields.size())
                                .mapToObj(i -> (RexLiteral)
                                        Literals.of(row.get(i), fields.get(i).type()))
                                .collect(ImmutableList.toImmutableList()))
                        .collect(ImmutableList.toImmutableList()));
    }
}
