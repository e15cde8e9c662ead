package dev.weft.mediator.measure;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.measure.Timeliness;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.workspace.Lifetime;
import dev.weft.mediator.workspace.TableMeasures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Turns what {@code weft.yaml} says of a column's lifetime into an expression on its table's rows. */
final class Clocks {
    private final PlanRunner runner;
    private final Catalog catalog;
    private final Function<TableName, TableMeasures> settings;

    /** Columns with one lifetime get the same expression, so that another table is read once for them all. */
    private final Map<List<Object>, RexNode> made = new HashMap<>();

    Clocks(PlanRunner runner, Catalog catalog, Function<TableName, TableMeasures> settings) {
        this.runner = runner;
        this.catalog = catalog;
        this.settings = settings;
    }

    /** The timeliness of a column's cells at some time, from the fields of a read of its table. */
    RexNode of(TableSchema table, RelNode read, int field, RexNode now) {
        TableMeasures set = settings.apply(table.name());
        set.columnLifetimes().keySet().forEach(name -> column(table, name, "timeliness"));
        if (field >= table.columns().size()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY, "A row's id has no timeliness. Ask about one of its columns.");
        }
        String name = table.columns().get(field).name();
        Lifetime lifetime = set.lifetimeOf(name).orElseThrow(() -> undeclared(table, name));
        try {
            return made.computeIfAbsent(
                    List.of(table.name(), lifetime, now),
                    unused -> lifetime.from().isPresent()
                            ? lookedUp(lifetime, table, read, now)
                            : score(lifetime, table, read, now));
        } catch (WeftException e) {
            throw e.code().isCallersMistake()
                    ? new WeftException(
                            e.code(), "In the timeliness of " + table.name() + " in weft.yaml: " + e.getMessage(), e)
                    : e;
        }
    }

    private static RexNode score(Lifetime lifetime, TableSchema table, RelNode read, RexNode now) {
        Function<String, RexNode> value = typed -> value(table, read, typed);
        return new Timeliness(
                        value.apply(lifetime.updated()),
                        value.apply(lifetime.end()),
                        lifetime.isShelfLife(),
                        lifetime.age().map(value),
                        Literals.of(lifetime.sensitivity(), DataType.DOUBLE),
                        lifetime.delivered().map(value).orElse(now))
                .score();
    }

    /** A sub-query, as it leaves the rows and their lineage as they are. The optimiser makes it a join. */
    private RexNode lookedUp(Lifetime lifetime, TableSchema table, RelNode read, RexNode now) {
        TableSchema other =
                runner.schema(otherTable(table.name(), lifetime.from().orElseThrow()));
        RelNode rows = runner.scan(other.name());
        RelBuilder b = Plans.on(rows);
        List<RexNode> keys = new ArrayList<>();
        List<RexNode> equalities = new ArrayList<>();
        lifetime.on().forEach((here, there) -> {
            RexNode key = Plans.on(read).field(column(table, here, "on"));
            equalities.add(
                    call("=", b.field(column(other, there, "on")), new RexDynamicParam(key.getType(), keys.size())));
            keys.add(key);
        });
        b.filter(equalities).project(score(lifetime, other, rows, now));
        b.aggregate(b.groupKey(), b.max(b.field(0)));
        return SubQuery.call(SubQuery.Use.SCALAR, b.build(), keys);
    }

    /** A bare name is that of a table in the same source. */
    private TableName otherTable(TableName table, String typed) {
        List<Name> parts = Name.split(typed);
        return catalog.resolveTable(parts.size() == 1 ? List.of(new Name(table.source(), true), parts.get(0)) : parts);
    }

    /** A column, or else a constant such as {@code 30 days} or {@code 2026-01-31}. */
    private static RexNode value(TableSchema table, RelNode read, String typed) {
        if (Character.isDigit(typed.charAt(0)) && find(table, typed).isEmpty()) {
            return typed.matches("\\d+(\\.\\d+)?") ? Literals.decimal(new BigDecimal(typed)) : Literals.quoted(typed);
        }
        return Plans.on(read).field(column(table, typed, "timeliness"));
    }

    /** The place of a column that a setting names. */
    static int column(TableSchema table, String typed, String setting) {
        return table.columnNames()
                .indexOf(find(table, typed)
                        .orElseThrow(() -> new WeftException(
                                ErrorCode.UNKNOWN_COLUMN,
                                table.name() + " has no column " + typed + ", which the setting `" + setting
                                        + "` names." + Suggestion.didYouMean(typed, table.columnNames()))));
    }

    private static Optional<String> find(TableSchema table, String typed) {
        return new Name(typed, false).pick(table.columnNames());
    }

    private static WeftException undeclared(TableSchema table, String column) {
        String updated = table.columns().stream()
                .filter(each -> each.type().isTemporal())
                .map(Column::name)
                .findFirst()
                .orElse("COLUMN");
        return new WeftException(
                ErrorCode.INVALID_QUERY,
                "TIMELINESS needs to know when " + table.name() + "." + column
                        + " was updated and how long it keeps. Say so in weft.yaml:\n"
                        + "  sources:\n"
                        + "    " + table.name().source() + ":\n"
                        + "      tables:\n"
                        + "        " + table.name().local() + ":\n"
                        + "          timeliness:\n"
                        + "            updated: " + updated + "\n"
                        + "            shelf_life: 30 days    # or expires: COLUMN\n"
                        + "If another table has these columns, add `from: SOURCE.TABLE` and `on: {COLUMN_HERE:"
                        + " COLUMN_THERE}`. Or give them in the query, as TIMELINESS(updated, expires) or"
                        + " TIMELINESS(updated, INTERVAL '30 days').");
    }
}
