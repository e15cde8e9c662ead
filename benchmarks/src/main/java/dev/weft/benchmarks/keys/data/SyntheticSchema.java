package dev.weft.benchmarks.keys.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes up a database from a seed, with the shapes of table and the accidents that real ones have: lookups, junctions,
 * subtypes, self-references, compound keys, varied naming, damage, and small numbers that lie in keys by chance.
 */
public final class SyntheticSchema {
    private final Chance chance;
    private final Convention convention;
    private final Words.Language language;
    private final Attributes attributes;
    private final double naturalKeys;
    private final List<TableDraft> tables = new ArrayList<>();
    private final List<TableDraft> parents = new ArrayList<>();
    private final TableDraft people;

    private SyntheticSchema(Chance chance) {
        this.chance = chance;
        convention = new Convention(chance);
        language = convention.language();
        attributes = new Attributes(chance, convention);
        naturalKeys = chance.among(List.of(0.0, 0.0, 0.15, 0.3, 0.9));
        people = entity(chance.among(language.people()), chance.size(3, 300));
    }

    /** One schema, at times spread over two sources or beside an unrelated one, and at times damaged. */
    public static Database of(long seed) {
        // Neighbouring seeds give Random nearly the same first number.
        Chance chance = new Chance(new Random(new SplittableRandom(seed).nextLong()));
        Database database = new Database("synthetic " + seed, new LinkedHashMap<>(), new LinkedHashSet<>());
        double elsewhere = chance.of(0.25) ? 0.4 : 0;
        new SyntheticSchema(chance).draw().spell(database, () -> chance.of(elsewhere) ? "b" : "a");
        if (chance.of(0.2)) {
            new SyntheticSchema(chance).draw().spell(database, () -> "c");
        }
        Damage damage = chance.of(0.5) ? Damage.NONE : chance.among(List.of(Damage.values()));
        return damage.apply(database, chance.size(2, 20) / 100.0, chance.random());
    }

    private SyntheticSchema draw() {
        for (int left = chance.size(3, 14); left > 0; left--) {
            int shape = chance.between(0, 20);
            String thing = chance.among(language.things());
            if (shape < 3) {
                entity(chance.of(0.5) ? thing + "_" + chance.among(Words.LOOKUPS) : thing, chance.size(2, 12));
            } else if (shape < 11) {
                TableDraft table = entity(thing, chance.size(chance.of(0.15) ? 2 : 8, chance.of(0.15) ? 5000 : 450));
                for (int references = chance.between(0, 3); references > 0; references--) {
                    refer(table, chance.among(parents));
                }
            } else if (shape < 14) {
                junction(chance.among(parents), chance.among(parents));
            } else if (shape < 15) {
                export(chance.among(parents), thing);
            } else if (shape < 17) {
                extension(chance.among(parents), thing);
            } else {
                dependant(chance.among(parents), thing);
            }
        }
        // Most tables that stand alone are there to be referred to.
        for (TableDraft parent : parents) {
            if (tables.stream()
                            .flatMap(table -> table.ties.stream())
                            .noneMatch(tie -> tie.parent().equals(parent))
                    && chance.of(parent.ties.isEmpty() ? 0.85 : 0.25)) {
                refer(chance.among(tables), parent);
            }
        }
        tables.forEach(table -> attributes.fill(table, tables));
        return this;
    }

    private TableDraft table(String thing, int rows) {
        boolean taken = tables.stream().anyMatch(table -> table.thing.equals(thing));
        if (taken) {
            return table(chance.word() + "_" + thing, rows);
        }
        TableDraft table = new TableDraft(thing, chance.of(0.1) ? chance.word() : thing, rows);
        tables.add(table);
        return table;
    }

    private TableDraft entity(String thing, int rows) {
        TableDraft table = table(thing, rows);
        attributes.key(table, naturalKeys);
        List<String> names =
                Stream.generate(chance::properName).distinct().limit(rows).toList();
        table.add(chance.of(0.6) ? language.name() : thing + "_" + language.name(), names::get);
        if (chance.of(0.3)) {
            String letters = chance.letters(chance.between(0, 2));
            table.add(
                    chance.among("postal_code phone tax_no serial_number barcode"),
                    row -> letters + chance.between(10_000, 999_999));
        }
        if (rows > 5 && chance.of(parents.isEmpty() ? 0.3 : 0.1)) {
            String role = chance.among(
                    parents.isEmpty() && language.equals(Words.ENGLISH)
                            ? "manager reports_to supervisor boss invited_by"
                            : language.relatives());
            int span = chance.between(1, 8);
            double roots = chance.of(0.6) ? 0 : 0.9 * chance.random().nextDouble();
            table.refer(
                    table,
                    chance.of(0.3) ? role + "_" + convention.reference(thing) : convention.role(role),
                    row -> row == 0 || chance.of(roots) ? -1 : chance.between(0, (row - 1) / span));
        }
        parents.add(table);
        return table;
    }

    private void refer(TableDraft table, TableDraft parent) {
        if (table.equals(parent)) {
            return;
        }
        IntSupplier rows = chance.rowsOf(parent.rows);
        double missing = chance.of(0.75) ? 0 : 0.95 * chance.random().nextDouble();
        boolean again = table.ties.stream().anyMatch(tie -> tie.parent().equals(parent));
        if (!again && chance.of(0.07) && !parent.otherKeys().isEmpty()) {
            String other = chance.among(parent.otherKeys());
            String name = chance.of(0.6) ? parent.thing : parent.thing + "_" + other;
            table.refer(parent, List.of(other), name, row -> rows.getAsInt());
            return;
        }
        boolean oneEach = table.rows <= parent.rows && chance.of(0.15);
        List<String> columns = table.refer(
                parent,
                nameOfReference(parent, again),
                row -> row > 0 && chance.of(missing) ? -1 : oneEach ? parent.rows - 1 - row : rows.getAsInt());
        if (parent.key.size() == 1 && chance.of(0.15)) {
            copy(table, columns.get(0), parent);
        }
    }

    private String nameOfReference(TableDraft parent, boolean again) {
        String last = parent.key.get(parent.key.size() - 1);
        if (parent.key.size() > 1) {
            return chance.of(0.5) ? last : convention.reference(parent.alias);
        }
        if (parent.equals(people) && chance.of(again ? 0.9 : 0.4)) {
            return convention.role(chance.among(language.roles()));
        }
        if (again || chance.of(0.08)) {
            return chance.among(Words.QUALIFIERS) + "_" + convention.reference(parent.alias);
        }
        if (chance.of(0.08)) {
            // A synonym, or a word of the trade.
            return convention.role(chance.word());
        }
        String lastWord = parent.alias.substring(parent.alias.lastIndexOf('_') + 1);
        return convention.reference(chance.of(0.3) ? lastWord : parent.alias);
    }

    /** Repeats a fact of the parent beside the reference, as an invoice does its customer's address. */
    private void copy(TableDraft table, String reference, TableDraft parent) {
        String fact =
                List.copyOf(parent.columns.keySet()).get(Math.min(chance.between(1, 2), parent.columns.size() - 1));
        List<String> keys = parent.cells(parent.key.get(0));
        if (!parent.key.contains(fact)
                && parent.ties.stream().noneMatch(tie -> tie.columns().contains(fact))) {
            table.add(chance.among(List.of(parent.thing, "ship", "billing")) + "_" + fact, row -> {
                int at = keys.indexOf(table.cells(reference).get(row));
                return at < 0 ? "" : parent.cells(fact).get(at);
            });
        }
    }

    private void junction(TableDraft left, TableDraft right) {
        IntSupplier lefts = chance.rowsOf(left.rows);
        IntSupplier rights = chance.rowsOf(right.rows);
        List<List<Integer>> pairs = Stream.generate(() -> List.of(lefts.getAsInt(), rights.getAsInt()))
                .limit(chance.size(20, 900))
                .distinct()
                .toList();
        // A twin holds some of the same pairs, and so lies in the first table's key without referring to it.
        for (int rows = pairs.size(); rows > 1; rows = chance.of(0.3) ? rows / 2 : 0) {
            TableDraft table = table(chance.of(0.6) ? left.thing + "_" + right.thing : chance.word(), rows);
            if (chance.of(0.2)) {
                attributes.key(table, 0);
            }
            table.refer(
                    left, nameOfReference(left, false), row -> pairs.get(row).get(0));
            table.refer(
                    right,
                    nameOfReference(right, left.equals(right)),
                    row -> pairs.get(row).get(1));
        }
    }

    /** A table with at most one row for each of its parent's: a subtype, or more facts. */
    private void extension(TableDraft parent, String subtype) {
        double share = chance.of(0.4) ? 1 : 0.1 + 0.8 * chance.random().nextDouble();
        int[] rows = IntStream.range(0, parent.rows)
                .filter(row -> row == 0 || chance.of(share))
                .toArray();
        TableDraft table =
                table(chance.of(0.5) ? parent.thing + "_" + chance.among(Words.EXTENSIONS) : subtype, rows.length);
        String name = chance.of(0.4) ? parent.key.get(parent.key.size() - 1) : convention.reference(parent.alias);
        table.key.addAll(table.refer(parent, name, row -> rows[row]));
        table.add(chance.word(), row -> chance.properName());
    }

    /** Another list of the same things, numbered anew, which only a name or code ties to the first. */
    private void export(TableDraft original, String thing) {
        if (original.rows < 10 || original.otherKeys().isEmpty()) {
            return;
        }
        TableDraft table =
                table(thing, chance.of(0.4) ? original.rows : chance.between(original.rows / 2, original.rows));
        attributes.key(table, 0);
        String shared = chance.among(original.otherKeys());
        table.refer(original, List.of(shared), shared, row -> original.rows - 1 - row);
    }

    /** A table whose rows are known by their parent and a number, a year or a name. */
    private void dependant(TableDraft parent, String thing) {
        if (parent.key.size() > 2) {
            return;
        }
        int most = chance.between(2, 6);
        int kind = chance.between(0, 2);
        List<String> names = Stream.generate(chance::properName)
                .distinct()
                .limit(4L * parent.rows + most)
                .toList();
        List<Integer> owners = new ArrayList<>();
        List<String> parts = new ArrayList<>();
        for (int owner = 0; owner < parent.rows && owners.size() < 900; owner++) {
            int first = chance.between(0, names.size() - most);
            for (int at = chance.between(owner < 2 ? 2 : 0, most) - 1; at >= 0; at--) {
                owners.add(owner);
                parts.add(kind == 0 ? names.get(first + at) : String.valueOf(at + (kind == 1 ? 1 : 2001)));
            }
        }
        TableDraft table =
                table(chance.of(0.5) ? parent.thing + "_" + chance.among(Words.DEPENDANTS) : thing, owners.size());
        table.key.addAll(table.refer(parent, convention.reference(parent.alias), owners::get));
        table.key.add(table.add(
                List.of(language.name(), chance.among("line_no seq number"), "year")
                        .get(kind),
                parts::get));
        if (chance.of(0.4)) {
            refer(table, chance.among(parents));
        }
        if (chance.of(0.6)) {
            parents.add(table);
        }
    }

    private void spell(Database database, Supplier<String> sources) {
        Map<TableDraft, String> names = new HashMap<>();
        for (TableDraft table : tables) {
            String name = sources.get() + "." + convention.table(table.thing, names.size() + 1);
            names.put(table, database.tables().containsKey(name) ? name + names.size() : name);
            Map<String, List<String>> columns = new LinkedHashMap<>();
            table.columns.forEach((column, cells) -> columns.put(spelt(table, column), cells));
            database.tables().put(names.get(table), columns);
        }
        for (TableDraft table : tables) {
            for (TableDraft.Tie tie : table.ties) {
                TableDraft parent = tie.parent();
                database.references()
                        .add(Reference.of(
                                Objects.requireNonNull(names.get(table)),
                                tie.columns().stream()
                                        .map(column -> spelt(table, column))
                                        .toList(),
                                Objects.requireNonNull(names.get(parent)),
                                tie.key().stream()
                                        .map(column -> spelt(parent, column))
                                        .toList()));
            }
        }
    }

    private String spelt(TableDraft table, String column) {
        int number = List.copyOf(table.columns.keySet()).indexOf(column) + 1;
        return convention.column(
                table.thing, column, number, table.cells(column).get(0).matches("\\d*"));
    }
}
