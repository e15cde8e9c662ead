package dev.weft.benchmarks.keys.data;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A foreign key. Its pairs of columns are kept in one order, so that equal keys are equal records. */
public record Reference(String from, List<String> columns, String to, List<String> key) {
    public static Reference of(String from, List<String> columns, String to, List<String> key) {
        List<Integer> order = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparing(columns::get))
                .toList();
        return new Reference(
                from,
                order.stream().map(columns::get).toList(),
                to,
                order.stream().map(key::get).toList());
    }

    @Override
    public String toString() {
        return from + columns + " -> " + to + key;
    }
}
