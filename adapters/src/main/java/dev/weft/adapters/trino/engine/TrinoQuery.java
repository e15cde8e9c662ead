package dev.weft.adapters.trino.engine;

import dev.weft.adapters.cluster.ClusterQuery;
import dev.weft.adapters.cluster.Parcel;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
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
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** One statement. Each parcel is an item of its {@code WITH}, whose rows are put in only when it runs. */
final class TrinoQuery implements ClusterQuery {
    /** Leaves room for what is put around a query to keep its rows. */
    private static final long LONGEST = TrinoConnection.LONGEST_STATEMENT - 50_000L;

    private final Prefilters prefilters;
    private final TrinoCluster cluster;
    private final TrinoConnection connection;
    private final Optional<Scratch> scratch;
    private final Function<Parcel, Shipment> shipping;
    private final Cancellation job;
    private final Map<Parcel, Item> items = new LinkedHashMap<>();
    private final Set<Item> travelling = new HashSet<>();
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
            Optional<Scratch> scratch,
            Function<Parcel, Shipment> shipping,
            Cancellation job) {
        this.prefilters = new Prefilters(plan);
        this.cluster = cluster;
        this.connection = connection;
        this.scratch = scratch;
        this.shipping = shipping;
        this.job = job;
        this.request = write(item -> "...", UnaryOperator.identity());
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

    static List<DataType> types(RelNode plan) {
        return Types.fields(plan.getRowType()).stream().map(Field::type).toList();
    }

    private String write(Function<Item, String> rows, UnaryOperator<String> around) {
        return TrinoSql.write(prefilters.plan(), around, new TrinoSql.Leaves() {
            @Override
            public Dialect.Relation relation(RelNode leaf, String alias) {
                return TrinoQuery.this.relation(leaf, alias);
            }

            @Override
            public List<String> withItems() {
                return items.values().stream()
                        .map(item -> item.name() + " AS (" + rows.apply(item) + ")")
                        .toList();
            }
        });
    }

    private Dialect.Relation relation(RelNode leaf, String alias) {
        String from;
        if (leaf instanceof Parcel parcel) {
            from = items.computeIfAbsent(parcel, first -> new Item("local" + first.getId(), shipping.apply(first)))
                    .name();
        } else if (leaf instanceof LocalScan scan && scan.place() instanceof LocalScan.Remote kept) {
            from = "(" + Scratch.query(kept.name(), types(leaf)) + ")";
        } else {
            SourceTable table = SourceTable.of(leaf).orElseThrow(() -> new Untranslatable("rows without a column"));
            return cluster.counterpart(table).relation(connection, prefilters, leaf, alias);
        }
        return new Dialect.Relation(
                from + " AS " + alias,
                IntStream.range(0, types(leaf).size())
                        .mapToObj(at -> alias + ".c" + at)
                        .toList());
    }

    private String filled(UnaryOperator<String> around, Cancellation cancellation) {
        return write(
                item -> travelling.contains(item)
                        ? item.shipment().query().orElseThrow()
                        : item.shipment().uploaded(scratch.orElseThrow(), cancellation),
                around);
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
        connection.fetch(filled(UnaryOperator.identity(), cancellation), types(prefilters.plan()), sink, cancellation);
    }

    @Override
    public Optional<LocalScan> keep() {
        RelNode plan = prefilters.plan();
        List<DataType> types = types(plan);
        if (scratch.isEmpty() || types.isEmpty() || !types.stream().allMatch(TextForm::exists)) {
            return Optional.empty();
        }
        return Optional.of(scratch.get().keep(plan, filled(query -> Scratch.stored(query, types), job), job));
    }
}
