package dev.weft.adapters.write;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ConsumerSink;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of one table's updates in one pass. It compares the values that Weft reads, so neither a store's
 * collation nor the way it spells a value has a say.
 *
 * @param <P> where a row is stored
 */
public final class RowSearch<P> {
    private final List<RowUpdate> updates;
    private final List<Column> columns;
    private final ListMultimap<List<?>, RowUpdate> byIdentity = ArrayListMultimap.create();
    private final ListMultimap<RowUpdate, P> found = ArrayListMultimap.create();

    private RowSearch(List<RowUpdate> updates) {
        this.updates = updates;
        // The identity comes first in each, and so here.
        this.columns = updates.stream()
                .flatMap(update -> update.expected().stream())
                .map(Cell::column)
                .distinct()
                .toList();
        updates.forEach(update ->
                byIdentity.put(identity(at -> update.identity().get(at).value()), update));
    }

    /** A search for each table. */
    public static <P> List<RowSearch<P>> of(List<RowUpdate> updates) {
        return updates.stream()
                .collect(
                        Collectors.groupingBy(update -> update.table().name(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(RowSearch<P>::new)
                .toList();
    }

    public TableSchema table() {
        return updates.get(0).table();
    }

    public List<RowUpdate> updates() {
        return updates;
    }

    /** What must be read of each row. */
    public List<Column> columns() {
        return columns;
    }

    /** Takes the {@link #columns} of all rows. As a sought row ends, {@code place} is given its number, from 0. */
    public RowSink sink(LongFunction<P> place) {
        AtomicLong rows = new AtomicLong();
        @Nullable Object[] row = new Object[columns.size()];
        List<Consumer<Object>> consumers = IntStream.range(0, row.length)
                .<Consumer<Object>>mapToObj(at -> value -> row[at] = value)
                .toList();
        return new ConsumerSink(columns, consumers, () -> {
            for (RowUpdate update : byIdentity.get(identity(at -> row[at]))) {
                if (update.cells().stream()
                        .allMatch(cell ->
                                cell.from().is(row[columns.indexOf(cell.from().column())]))) {
                    found.put(update, place.apply(rows.get()));
                }
            }
            Arrays.fill(row, null);
            rows.incrementAndGet();
        });
    }

    /** The rows that hold what an update expects, in the order in which they came. */
    public List<P> places(RowUpdate update) {
        return found.get(update);
    }

    /** The update's row if there is exactly one. Else the update is reported as skipped. */
    public Optional<P> only(RowUpdate update, WriteReport report) {
        List<P> places = places(update);
        if (places.size() != 1) {
            report.skipFor(update, places.size());
            return Optional.empty();
        }
        return Optional.of(places.get(0));
    }

    private List<?> identity(Function<Integer, @Nullable Object> values) {
        List<@Nullable Object> identity = new ArrayList<>();
        for (int at = 0; at < updates.get(0).identity().size(); at++) {
            identity.add(Cell.comparable(values.apply(at), columns.get(at).type()));
        }
        return identity;
    }
}
