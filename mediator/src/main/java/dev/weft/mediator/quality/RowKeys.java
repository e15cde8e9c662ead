package dev.weft.mediator.quality;

import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.key.RowKey.Origin;
import dev.weft.cleaning.key.RowKeyChoice;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** Chooses a table's row key at first use and pins it. A pinned one lasts until the user sets another, or it loses a column. */
final class RowKeys {
    private final Workspace workspace;
    private final Catalog catalog;
    private final Pins pins;
    private final InForce inForce;

    /** The key that a table should have, and the one in use: the same, or the fingerprint while that does not hold. */
    record Settled(RowKey meant, RowKey used) {}

    RowKeys(Workspace workspace, Catalog catalog, Pins pins, InForce inForce) {
        this.workspace = workspace;
        this.catalog = catalog;
        this.pins = pins;
        this.inForce = inForce;
    }

    /** What a table's stored rows are known by now. A declared key needs no look at them once it is pinned. */
    RowKey now(PlanRunner runner, TableSchema schema, RelNode stored) {
        Optional<RowKey> expected = expected(schema);
        return expected.filter(key -> isPinned(schema.name(), key)
                        && key.origin() == Origin.DECLARED
                        && key.columns().equals(schema.primaryKey()))
                .orElseGet(() -> settle(schema, expected, new RowKeyChoice(runner, schema, stored))
                        .used());
    }

    /** The key that the table should have, as far as that is known without reading it. */
    Optional<RowKey> expected(TableSchema schema) {
        TableName table = schema.name();
        Optional<List<String>> configured =
                workspace.config().key(table, catalog.source(table.source()).defaultSchema());
        Optional<RowKey> pinned =
                Optional.ofNullable(inForce.keys().get(schema.name())).flatMap(pin -> fitted(key(pin), schema));
        if (!schema.primaryKey().isEmpty()) {
            return pinned.or(() -> Optional.of(new RowKey(Origin.DECLARED, schema.primaryKey())));
        }
        return configured
                .map(typed -> new RowKey(
                        Origin.CONFIGURED,
                        typed.stream().map(name -> column(schema, name)).toList()))
                .or(() -> pinned);
    }

    /** A pinned key in a table that may have been replaced. Only the store's word makes a key a declared one. */
    private static Optional<RowKey> fitted(RowKey pinned, TableSchema schema) {
        List<String> columns = Respelling.names(pinned.columns(), schema.columnNames());
        boolean isDisowned = pinned.origin() == Origin.DECLARED && !columns.equals(schema.primaryKey());
        return Optional.of(new RowKey(isDisowned ? Origin.DISCOVERED : pinned.origin(), columns))
                .filter(key -> schema.columnNames().containsAll(columns));
    }

    /** Pins the expected key if it holds, or a discovered one if none is expected. */
    Settled settle(TableSchema schema, Optional<RowKey> expected, RowKeyChoice choice) {
        RowKey meant = pinned(schema, expected, choice);
        return new Settled(meant, choice.holds(meant) ? meant : RowKey.FINGERPRINT);
    }

    private RowKey pinned(TableSchema schema, Optional<RowKey> expected, RowKeyChoice choice) {
        RowKey key = expected.orElseGet(choice::discover);
        Change.PinKey pin = new Change.PinKey(schema.name(), key.origin().toString(), key.columns());
        // Any column of an empty table is unique, which is no ground for a lasting choice.
        if (pin.equals(inForce.keys().get(schema.name())) || choice.rows() == 0 || !choice.holds(key)) {
            return key;
        }
        return key(pins.pin(pin));
    }

    private static RowKey key(Change.PinKey pin) {
        return new RowKey(Origin.of(pin.origin()), pin.columns());
    }

    private static String column(TableSchema schema, String typed) {
        List<String> names = schema.columnNames();
        return names.contains(typed)
                ? typed
                : names.stream()
                        .filter(typed::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new WeftException(
                                ErrorCode.BAD_WORKSPACE,
                                "The key of " + schema.name() + " in weft.yaml names " + typed
                                        + ", which is not one of its columns." + Suggestion.didYouMean(typed, names)));
    }

    private boolean isPinned(TableName table, RowKey key) {
        return Optional.ofNullable(inForce.keys().get(table)).map(RowKeys::key).equals(Optional.of(key));
    }
}
