package dev.weft.adapters.trino.engine;

import dev.weft.adapters.cluster.ClusterQuery;
import dev.weft.adapters.cluster.Parcel;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.trino.catalog.Prefilters;
import dev.weft.adapters.trino.client.TrinoConnection;
import dev.weft.adapters.trino.sql.TrinoSql;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/** One statement. Each parcel is an item of its {@code WITH}, whose rows are put in only when it runs. */
final class TrinoQuery implements ClusterQuery {
    /** Leaves room for what is put around a query to keep its rows. */
    private static final long LONGEST = TrinoConnection.LONGEST_STATEMENT - 50_000L;

    private final Prefilters prefilters;
    private final TrinoCluster cluster;
    private final TrinoConnection connection;
    private final Optional<ScratchSchema> scratch;
    private final Function<Parcel, Shipment> shipping;
    private final Cancellation job;
    private final Map<Parcel, Item> items = new LinkedHashMap<>();
    private final Set<Item> travelling = new HashSet<>();
    private final String select;
    private final String request;

    private record Item(String name, Shipment shipment) {
        int length() {
            return shipment.query().map(String::length).orElse(Integer.MAX_VALUE);
        }
    }

    TrinoQuery(
            RelNode plan,
            TrinoCluster cluster,
            TrinoConnection connection,
            Optional<ScratchSchema> scratch,
            Function<Parcel, Shipment> shipping,
            Cancellation job) {
        this.prefilters = new Prefilters(plan);
        this.cluster = cluster;
        this.connection = connection;
        this.scratch = scratch;
        this.shipping = shipping;
        this.job = job;
        this.select = TrinoSql.select(prefilters.plan(), this::relation);
        this.request = statement(select, item -> "...");
        chooseTravelling();
    }

    /** The shortest travel, for as long as the statement has room. */
    private void chooseTravelling() {
        long room = LONGEST - request.length();
        for (Item item : items.values().stream()
                .sorted(Comparator.comparingInt(Item::length))
                .toList()) {
            room -= item.length();
            if (room >= 0) {
                travelling.add(item);
            } else if (scratch.isEmpty()) {
                throw new Untranslatable(item.shipment() + " do not fit into Trino's million characters for a"
                        + " statement, and no scratch schema is named (--scratch)");
            }
        }
    }

    private String statement(String query, Function<Item, String> rows) {
        return TrinoSql.statement(
                query,
                items.values().stream()
                        .map(item -> item.name() + " AS (" + rows.apply(item) + ")")
                        .toList());
    }

    private Dialect.Relation relation(RelNode leaf, String alias) {
        String from;
        if (leaf instanceof Parcel parcel) {
            from = items.computeIfAbsent(parcel, first -> new Item("local" + first.getId(), shipping.apply(first)))
                    .name();
        } else if (leaf instanceof LocalScan scan && scan.place() instanceof LocalScan.Remote kept) {
            from = "(" + ScratchSchema.query(kept.name(), Types.fieldTypes(leaf.getRowType())) + ")";
        } else {
            SourceTable table = SourceTable.of(leaf).orElseThrow(() -> new Untranslatable("rows without a column"));
            return cluster.counterpart(table).relation(connection, prefilters, leaf, alias);
        }
        return Dialect.Relation.numbered(from, alias, leaf.getRowType().getFieldCount());
    }

    private String filled(String query, Cancellation cancellation) {
        return statement(
                query,
                item -> travelling.contains(item)
                        ? item.shipment().query().orElseThrow()
                        : item.shipment().uploaded(scratch.orElseThrow(), cancellation));
    }

    @Override
    public String request() {
        return request;
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        for (Item item : items.values()) {
            notes.add(item.name() + " is " + item.shipment()
                    + (travelling.contains(item)
                            ? ", which travel with the statement"
                                    + (item.shipment().parcel().isFilled() ? "" : " if they are few")
                            : ", which go through the scratch schema "
                                    + scratch.orElseThrow().schema()));
        }
        return notes;
    }

    @Override
    public void fetch(RowSink sink, Cancellation cancellation) {
        connection.fetch(
                filled(select, cancellation), Types.fieldTypes(prefilters.plan().getRowType()), sink, cancellation);
    }

    @Override
    public Optional<LocalScan> keep() {
        RelNode plan = prefilters.plan();
        List<DataType> types = Types.fieldTypes(plan.getRowType());
        if (scratch.isEmpty() || types.isEmpty() || !types.stream().allMatch(TextForm::exists)) {
            return Optional.empty();
        }
        return Optional.of(scratch.get().keep(plan, filled(ScratchSchema.stored(select, types), job), job));
    }
}
