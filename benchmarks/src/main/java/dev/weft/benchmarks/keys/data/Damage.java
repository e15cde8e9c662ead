package dev.weft.benchmarks.keys.data;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What can happen to the rows that refer to a key. */
public enum Damage {
    NONE,
    /** A character is dropped, doubled, swapped with the next or replaced by a letter. */
    TYPING_ERRORS,
    /** The value is replaced by one that looks right and is in no key. */
    DANGLING_VALUES;

    /** Damages one cell in this share of each foreign key's rows, rounded to whole rows. */
    public Database apply(Database database, double share, Random random) {
        if (this == NONE) {
            return database;
        }
        Map<String, Map<String, List<String>>> tables = new LinkedHashMap<>();
        database.tables()
                .forEach((name, columns) -> tables.put(
                        name, new LinkedHashMap<>(Maps.transformValues(columns, cells -> new ArrayList<>(cells)))));
        for (Reference reference : database.references()) {
            List<List<String>> columns = cells(tables, reference.from(), reference.columns());
            List<Set<String>> keys = cells(database.tables(), reference.to(), reference.key()).stream()
                    .map(Set::copyOf)
                    .toList();
            List<Integer> rows = IntStream.range(0, columns.get(0).size())
                    .filter(row ->
                            columns.stream().noneMatch(column -> column.get(row).isEmpty()))
                    .boxed()
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(rows, random);
            for (int row : rows.subList(0, (int) Math.round(share * rows.size()))) {
                int part = random.nextInt(columns.size());
                String value = columns.get(part).get(row);
                columns.get(part)
                        .set(
                                row,
                                this == TYPING_ERRORS ? mistyped(value, random) : stray(value, keys.get(part), random));
            }
        }
        return new Database(database.name(), tables, database.references());
    }

    private static List<List<String>> cells(
            Map<String, Map<String, List<String>>> tables, String table, List<String> columns) {
        Map<String, List<String>> all = Objects.requireNonNull(tables.get(table), table);
        return columns.stream()
                .map(column -> Objects.requireNonNull(all.get(column), column))
                .toList();
    }

    private static String mistyped(String value, Random random) {
        List<String> characters =
                new ArrayList<>(value.codePoints().mapToObj(Character::toString).toList());
        int at = random.nextInt(characters.size());
        switch (random.nextInt(4)) {
            case 0 -> characters.remove(at);
            case 1 -> characters.add(at, characters.get(at));
            case 2 -> Collections.swap(characters, at, Math.min(at + 1, characters.size() - 1));
            default -> characters.set(at, Character.toString('a' + random.nextInt(26)));
        }
        String typed = String.join("", characters);
        return typed.isBlank() || typed.equals(value) ? mistyped(value, random) : typed;
    }

    private static String stray(String value, Set<String> key, Random random) {
        String other = value.matches("\\d+")
                ? String.valueOf(1 + random.nextInt(1_000_000))
                : value.codePoints()
                        .mapToObj(character -> another(character, random))
                        .collect(Collectors.joining());
        return key.contains(other) ? stray(value + "x", key, random) : other;
    }

    private static String another(int character, Random random) {
        if (Character.isLetter(character)) {
            return Character.toString((Character.isUpperCase(character) ? 'A' : 'a') + random.nextInt(26));
        }
        return Character.toString(Character.isDigit(character) ? '0' + random.nextInt(10) : character);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
