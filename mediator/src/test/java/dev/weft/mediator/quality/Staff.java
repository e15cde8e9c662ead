package dev.weft.mediator.quality;

import dev.weft.mediator.Lake;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A generated table of employees, clean and with errors of many kinds planted in it. Empty texts are NULL. */
final class Staff {
    static final List<String> COLUMNS =
            List.of("id", "name", "zip", "city", "state", "role", "phone", "salary", "hired", "weight", "remark");

    private static final List<String> ROLES =
            List.of("engineer", "accountant", "driver", "nurse", "manager", "surveyor", "translator");
    private static final List<String> FILLERS = List.of("", "N/A", "?", "unknown");

    final List<List<String>> clean = new ArrayList<>();
    final List<List<String>> dirty = new ArrayList<>();
    private final Random random;

    /** Each cell but the key, the name and the remark is damaged with the given chance. */
    Staff(long seed, int rows, double damage) {
        random = new Random(seed);
        List<String> cities = Stream.generate(this::word).limit(rows / 25).toList();
        List<String> states = Stream.generate(this::word).limit(6).toList();
        for (int id = 1; id <= rows; id++) {
            int zip = random.nextInt(2 * cities.size());
            clean.add(List.of(
                    String.valueOf(id),
                    word() + " " + word(),
                    String.valueOf(20_000 + 37 * zip),
                    cities.get(zip / 2),
                    states.get(zip / 2 % states.size()),
                    // The last role is rare, and true.
                    ROLES.get(id % 400 == 0 ? 6 : random.nextInt(6)),
                    (200 + random.nextInt(700)) + "-" + (1000 + random.nextInt(9000)),
                    String.valueOf(Math.round(Math.exp(10.5 + 0.5 * random.nextGaussian()))),
                    LocalDate.of(2005, 1, 1).plusDays(random.nextInt(7000)).toString(),
                    (50 + random.nextInt(60)) + " kg",
                    random.nextInt(3) == 0 ? word() : ""));
        }
        for (List<String> row : clean) {
            List<String> copy = new ArrayList<>(row);
            for (int column = 2; column < COLUMNS.size() - 1; column++) {
                if (random.nextDouble() < damage) {
                    copy.set(column, damaged(column, row.get(column)));
                }
            }
            dirty.add(copy);
        }
    }

    private String word() {
        StringBuilder word = new StringBuilder();
        for (int syllables = 3 + random.nextInt(2); syllables > 0; syllables--) {
            word.append("bdfgklmnprstv".charAt(random.nextInt(13))).append("aeiou".charAt(random.nextInt(5)));
        }
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    private String damaged(int column, String value) {
        if (random.nextInt(5) == 0) {
            return oneOf(FILLERS);
        }
        String ofAnotherRow = oneOf(clean).get(column);
        return oneOf(
                switch (COLUMNS.get(column)) {
                    case "zip" -> List.of(ofAnotherRow);
                    case "city", "state" -> List.of(ofAnotherRow, mistyped(value), value.toUpperCase(Locale.ROOT));
                    case "role" -> List.of(mistyped(value), value + " ", value.toUpperCase(Locale.ROOT));
                    case "phone" -> List.of(value.replace("-", ""), value.replace('-', '/'), value.substring(1));
                    case "salary" -> List.of(value + "000", "-1");
                    case "hired" -> List.of("1900-01-01", "9999-12-31", "1" + value.substring(1));
                    default -> List.of(value.replace(" kg", "KG"), value.replace(" kg", ""), value + ".");
                });
    }

    private String mistyped(String value) {
        int at = 1 + random.nextInt(value.length() - 2);
        String before = value.substring(0, at);
        String after = value.substring(at + 1);
        return oneOf(List.of(
                before + after,
                before + (char) ('a' + random.nextInt(26)) + after,
                before + after.charAt(0) + value.charAt(at) + after.substring(1)));
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void write(Lake lake, String table) {
        lake.write(
                table,
                String.join(",", COLUMNS),
                dirty.size(),
                id -> dirty.get(id - 1).stream()
                        .map(cell -> cell.isEmpty() ? "" : '"' + cell + '"')
                        .collect(Collectors.joining(",")));
    }

    long wrongCells() {
        return IntStream.range(0, clean.size())
                .mapToLong(row -> IntStream.range(0, COLUMNS.size())
                        .filter(column -> !clean.get(row)
                                .get(column)
                                .equals(dirty.get(row).get(column)))
                        .count())
                .sum();
    }

    /** The cell of some version of the table that a row of {@code errors} names. */
    static String cell(List<List<String>> table, List<Object> suspect) {
        return table.get(Integer.parseInt((String) suspect.get(0)) - 1).get(COLUMNS.indexOf(suspect.get(1)));
    }
}
