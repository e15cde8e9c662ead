package dev.weft.benchmarks.lake;

import static dev.weft.benchmarks.lake.Vocabulary.pick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Writes a seeded lake of CSV files: {@code Lake FOLDER [TABLES]}. Each has 500 rows and 10 columns, of which
 * {@code id}, {@code status} and {@code year} are in all. Tables come in families of up to twelve, in which each refers
 * to one or two earlier ones, by id or by code. A smaller lake is the start of a larger one.
 */
public final class Lake {
    static final int ROWS = 500;
    private static final int COLUMNS = 10;
    private static final int LARGEST_FAMILY = 12;

    /**
     * A table of the lake.
     *
     * @param codes what its codes start with, or "" if it is known by its id alone
     */
    record Table(String name, String thing, int firstId, String codes) {
        private LakeColumn id() {
            return new LakeColumn("id", row -> String.valueOf(firstId + row));
        }

        private LakeColumn key() {
            return codes.isEmpty() ? id() : new LakeColumn("code", row -> codes + (1000 + 7 * row));
        }
    }

    private Lake() {}

    public static void main(String[] args) throws IOException {
        write(Path.of(args[0]), args.length > 1 ? Integer.parseInt(args[1]) : 3000);
    }

    /** Returns the families, in each of which foreign keys connect all tables. */
    static List<List<Table>> write(Path folder, int tables) throws IOException {
        Files.createDirectories(folder);
        Random random = new Random(5);
        List<List<Table>> families = new ArrayList<>();
        for (int written = 0; written < tables; ) {
            String prefix = Vocabulary.word(families.size() * 37);
            List<String> things = new ArrayList<>(Vocabulary.THINGS);
            Collections.shuffle(things, random);
            List<Table> family = new ArrayList<>();
            for (String thing : things.subList(0, Math.min(tables - written, 1 + random.nextInt(LARGEST_FAMILY)))) {
                // Half of all ids count from 1, and so include each other by accident.
                int firstId = random.nextBoolean() ? 1 : 1000 * (1 + random.nextInt(9000));
                String codes = firstId == 1 && random.nextInt(3) > 0
                        ? (prefix + "-" + thing.substring(0, 3) + "-").toUpperCase(Locale.ROOT)
                        : "";
                Table table = new Table(prefix + "_" + thing + "s", thing, firstId, codes);
                Files.writeString(folder.resolve(table.name() + ".csv"), csv(columns(table, family, random)));
                family.add(table);
                written++;
            }
            families.add(family);
        }
        return families;
    }

    private static Collection<LakeColumn> columns(Table table, List<Table> earlier, Random random) {
        List<LakeColumn> wanted = new ArrayList<>(List.of(table.id(), table.key()));
        for (int left = earlier.isEmpty() ? 0 : 1 + random.nextInt(2); left > 0; left--) {
            wanted.add(reference(pick(earlier, random), random));
        }
        wanted.add(new LakeColumn("status", row -> pick(Vocabulary.STATUSES, random)));
        wanted.add(new LakeColumn("year", row -> String.valueOf(2015 + random.nextInt(10))));
        Map<String, LakeColumn> columns = new LinkedHashMap<>();
        wanted.forEach(column -> columns.putIfAbsent(column.name(), column));
        while (columns.size() < COLUMNS) {
            LakeColumn column = LakeColumn.any(random);
            columns.putIfAbsent(column.name(), column);
        }
        return columns.values();
    }

    /** One reference in five dangles in some rows. */
    private static LakeColumn reference(Table parent, Random random) {
        LakeColumn key = parent.key();
        int reach = random.nextInt(5) == 0 ? ROWS + 10 : ROWS;
        return new LakeColumn(
                parent.thing() + "_" + key.name(), row -> key.value().apply(random.nextInt(reach)));
    }

    private static String csv(Collection<LakeColumn> columns) {
        StringBuilder text = new StringBuilder();
        text.append(columns.stream().map(LakeColumn::name).collect(Collectors.joining(",", "", "\n")));
        for (int row = 0; row < ROWS; row++) {
            int at = row;
            text.append(columns.stream()
                    .map(column -> column.value().apply(at))
                    .collect(Collectors.joining(",", "", "\n")));
        }
        return text.toString();
    }
}
