package dev.weft.adapters.trino.engine;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.trino.catalog.Prefilters;
import dev.weft.adapters.trino.catalog.TrinoCatalog;
import dev.weft.adapters.trino.catalog.TrinoColumn;
import dev.weft.adapters.trino.catalog.TrinoTable;
import dev.weft.adapters.trino.client.TrinoConnection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** A source's table as the cluster has it, column against column. */
final class Counterpart {
    private final SourceTable source;
    private final TrinoCatalog catalog;
    private final TrinoTable aligned;
    private final List<ColumnFit> fits = new ArrayList<>();

    Counterpart(SourceTable source, TrinoTable table, TrinoCatalog catalog, boolean isTrinoSource) {
        this.source = source;
        this.catalog = catalog;
        ColumnFits judge = new ColumnFits(source, catalog.connector(), isTrinoSource);
        List<TrinoColumn> columns = new ArrayList<>();
        for (Column own : source.schema().columns()) {
            List<TrinoColumn> namesakes = table.columns().stream()
                    .filter(theirs -> theirs.column().name().equalsIgnoreCase(own.name()))
                    .toList();
            fits.add(judge.of(own, namesakes.stream().map(TrinoColumn::column).toList()));
            // A column that is missing is never read, so any other can hold its place.
            columns.add((namesakes.isEmpty() ? table.columns() : namesakes).get(0));
        }
        this.aligned = table.withColumns(columns);
    }

    /** By default the PostgreSQL connector hides arrays and a numeric without a scale, or rounds the latter. */
    static void showAllColumns(TrinoConnection connection, TrinoCatalog catalog) {
        if (catalog.connector().equals("postgresql")) {
            connection.set(catalog.name() + ".unsupported_type_handling", "CONVERT_TO_VARCHAR");
            connection.set(catalog.name() + ".decimal_mapping", "STRICT");
            connection.set(catalog.name() + ".array_mapping", "AS_ARRAY");
        }
    }

    /**
     * Why the cluster would not read these columns as their source does, if so. It fails where the two differ. With
     * declared types any column counts for that, as the catalog may then lead to another database.
     */
    Optional<String> whyLocal(Collection<String> used) {
        Optional<String> reason = Optional.empty();
        TableName name = source.schema().name();
        for (int at = 0; at < fits.size(); at++) {
            String column = source.schema().columns().get(at).name();
            boolean isUsed = used.contains(column);
            if (fits.get(at) instanceof ColumnFit.Different different
                    && (isUsed || source.source().declaresTypes())) {
                throw differs(
                        name,
                        "its column " + column + " is " + different.own() + ", but in " + aligned.catalog() + "."
                                + aligned.schema() + "." + aligned.name() + " on Trino it is " + different.theirs());
            }
            if (fits.get(at) instanceof ColumnFit.Inexact inexact && isUsed && reason.isEmpty()) {
                reason = Optional.of("Trino would not read " + name + "." + column + " exactly, as " + inexact.why());
            }
        }
        return reason;
    }

    static WeftException differs(TableName table, String how) {
        return new WeftException(
                ErrorCode.NOT_SUPPORTED,
                "The engine cannot read " + table + ": " + how + ". Mend the catalog, or under the source "
                        + table.source() + " in weft.yaml name the right one with `catalog: NAME` or"
                        + " `catalog: NAME.SCHEMA`. With `catalog: none` or --engine local, Weft reads it itself.");
    }

    /** The table as an item of {@code FROM}, for a statement on this connection. */
    Dialect.Relation relation(TrinoConnection connection, Prefilters prefilters, RelNode leaf, String alias) {
        showAllColumns(connection, catalog);
        Dialect.Relation theirs = prefilters.relation(leaf, aligned, alias);
        List<String> columns = new ArrayList<>();
        for (int at = 0; at < fits.size(); at++) {
            columns.add(
                    fits.get(at) instanceof ColumnFit.Exact exact
                            ? exact.conversion().apply(theirs.columns().get(at))
                            : "NULL");
        }
        return new Dialect.Relation(theirs.from(), columns);
    }
}
