package dev.weft.benchmarks.keys.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes up the columns that refer to nothing: keys, and the many that lie in a key by chance. */
record Attributes(Chance chance, Convention convention) {
    /** Gives a table its key: mostly a counter, as in real schemas. */
    void key(TableDraft table, double natural) {
        String name = convention.key(table.alias);
        if (chance.of(natural)) {
            int kind = chance.between(0, 4);
            String prefix = chance.letters(chance.between(1, 3));
            Supplier<String> values = switch (kind) {
                case 0 -> chance::properName;
                case 1 -> () -> chance.letters(table.rows < 100 ? 2 : 3);
                case 2 -> () -> prefix + chance.between(1000, 1000 + 2 * table.rows);
                case 3 -> () -> String.valueOf(chance.between(1, table.rows + 1 + table.rows / 5));
                default -> () -> String.valueOf(chance.between(10_000, 999_999));
            };
            List<String> codes =
                    Stream.generate(values).distinct().limit(table.rows).toList();
            if (chance.of(0.25)) {
                // Nobody refers to this counter.
                table.add("id", row -> String.valueOf(row + 1));
                name = "code";
            } else if (chance.of(0.5)) {
                name = kind == 0 ? convention.language().name() : chance.among("code code symbol tag");
            }
            table.key.add(table.add(name, codes::get));
            return;
        }
        int first = chance.of(0.8) ? 1 : chance.among(List.of(0, 0, 10, 100, 101, 1000, 10_001));
        int step = chance.of(0.93) ? 1 : 10;
        double gaps = chance.of(0.8) ? 0 : 0.3;
        int[] ids = IntStream.iterate(first, id -> id + step * (chance.of(gaps) ? chance.between(2, 4) : 1))
                .limit(table.rows)
                .toArray();
        table.key.add(table.add(name, row -> String.valueOf(ids[row])));
    }

    void fill(TableDraft table, List<TableDraft> others) {
        for (int left = chance.between(0, 4); left > 0; left--) {
            int kind = chance.between(0, 19);
            if (kind < 13) {
                number(table, chance.among(convention.language().numbers()));
            } else if (kind < 15) {
                number(table, convention.reference(chance.among(Words.STRANGERS)));
            } else if (kind < 16) {
                String counted = chance.among(others).thing;
                number(
                        table,
                        chance.among(List.of(
                                counted + "_count",
                                "num_" + counted + "s",
                                counted + "s",
                                counted + "_" + chance.word())));
            } else if (kind < 17) {
                List<Integer> order =
                        IntStream.rangeClosed(1, table.rows).boxed().collect(Collectors.toCollection(ArrayList::new));
                Collections.shuffle(order, chance.random());
                table.add(chance.among("rank sort_order position row_no draw"), row -> String.valueOf(order.get(row)));
            } else if (kind < 18) {
                number(table, chance.word());
            } else {
                List<String> labels = Stream.generate(() -> chance.letters(2))
                        .limit(chance.between(1, 6))
                        .toList();
                table.add(chance.among("state flag unit grade mode"), row -> chance.among(labels));
            }
        }
    }

    private void number(TableDraft table, String name) {
        int least = chance.of(0.65) ? 1 : chance.of(0.7) ? 0 : chance.size(2, 2000);
        int spread = chance.of(0.6) ? chance.among(List.of(1, 2, 3, 4, 5, 5, 7, 10, 12, 31)) : chance.size(2, 400);
        double skew = chance.of(0.5) ? 1 : chance.between(2, 5);
        double missing = chance.of(0.8) ? 0 : chance.random().nextDouble();
        table.add(
                name,
                row -> chance.of(missing)
                        ? ""
                        : String.valueOf(
                                least + (int) (spread * Math.pow(chance.random().nextDouble(), skew))));
    }
}
