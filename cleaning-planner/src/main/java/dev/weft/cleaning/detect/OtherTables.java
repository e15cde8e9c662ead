package dev.weft.cleaning.detect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.cleaning.count.CodedRows;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.missing.MissingSpellings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges a row by its {@link Lookups}: references to rows that do not exist, and facts that other tables deny. */
public final class OtherTables {
    /** The missing row may be what is wrong, so a reference is never certain to be. */
    private static final double DANGLING = 0.96;

    private static final double NEAR_A_KEY = 0.98;

    /** Columns that agree less than this hold different facts, or those of different times. */
    private static final double LEAST_AGREEMENT = 0.8;

    private static final int FEWEST_COMPARED = 10;

    private final List<ColumnDoubts> columns;
    private final List<Lookups.Referring> referring;
    private final Map<Lookups.Referring, Map<String, String>> nearest = new HashMap<>();
    private final Map<Integer, List<Lookups.Compared>> compared;

    public OtherTables(Lookups lookups, Counting table, List<ColumnDoubts> columns) {
        this.columns = columns;
        this.referring = lookups.referring();
        for (Lookups.Referring it : referring) {
            if (it.columns().size() == 1
                    && Subject.valueType(columns.get(it.columns().get(0)).column())
                            .equals(DataType.TEXT)
                    && table.census(it.verdict(), null).values().stream()
                            .anyMatch(v -> v.text().equals(Lookups.DIFFERS))) {
                nearest.put(it, lookups.nearestKeys(it));
            }
        }
        compared = lookups.compared().stream()
                .filter(it -> statesTheSameFacts(table.sample(), it))
                .collect(Collectors.groupingBy(Lookups.Compared::column));
    }

    /** Agreement must be high, and far above what always naming the commonest value would reach. */
    private static boolean statesTheSameFacts(CodedRows grid, Lookups.Compared it) {
        Multiset<Integer> values = HashMultiset.create();
        int agreed = 0;
        for (int row = 0; row < grid.rows(); row++) {
            String verdict = grid.text(row, it.verdict());
            if (verdict != null && grid.code(row, it.column()) != CodedRows.NULL) {
                values.add(grid.code(row, it.column()));
                agreed += verdict.equals(Lookups.AGREES) ? 1 : 0;
            }
        }
        int rows = values.size();
        int commonest = values.entrySet().stream()
                .mapToInt(Multiset.Entry::getCount)
                .max()
                .orElse(0);
        return rows >= FEWEST_COMPARED && agreed >= LEAST_AGREEMENT * rows && 3 * (rows - agreed) < rows - commonest;
    }

    /** The values at a place of the lookups for which a row must be judged. */
    public Set<@Nullable String> doubted(int place) {
        Set<@Nullable String> values = new HashSet<>();
        if (referring.stream().anyMatch(it -> it.verdict() == place)
                || compared.values().stream().flatMap(List::stream).anyMatch(it -> it.verdict() == place)) {
            values.add(Lookups.DIFFERS);
        }
        return values;
    }

    /** Whether the cell is a reference that finds its row, so that its rarity says little. */
    public boolean isSeconded(List<@Nullable String> cells, int column) {
        return referring.stream()
                .anyMatch(it -> it.columns().contains(column) && Lookups.AGREES.equals(cells.get(it.verdict())));
    }

    /** Hands over each finding with its column. */
    public void blame(List<@Nullable String> cells, ObjIntConsumer<Finding> findings) {
        for (Lookups.Referring it : referring) {
            if (Lookups.DIFFERS.equals(cells.get(it.verdict()))) {
                it.columns().forEach(column -> findings.accept(dangling(it, cells.get(column)), column));
            }
        }
        compared.forEach(
                (column, others) -> contradiction(cells, column, others).ifPresent(it -> findings.accept(it, column)));
    }

    private Finding dangling(Lookups.Referring it, @Nullable String value) {
        ForeignKey key = it.reference().key();
        String why = "no row of " + key.target() + " has this " + String.join(" and ", key.targetColumns());
        String meant = nearest.getOrDefault(it, new HashMap<>()).get(value);
        if (meant != null) {
            return new Finding(Finding.Kind.DANGLING, NEAR_A_KEY, why, new Finding.Repair(meant, 0.97));
        }
        // One wrong part is enough to break a compound key, so its parts share the blame.
        double error = 1
                - Math.pow(
                        1 - DANGLING * it.reference().confidence(),
                        1.0 / it.columns().size());
        return new Finding(Finding.Kind.DANGLING, error, why);
    }

    /** Each table has one vote. Between two, it is the value that this table's column knows better that wins. */
    private Optional<Finding> contradiction(List<@Nullable String> cells, int place, List<Lookups.Compared> others) {
        Map<String, List<TableName>> against = new TreeMap<>();
        int own = 1;
        for (Lookups.Compared it : others) {
            if (Lookups.DIFFERS.equals(cells.get(it.verdict())) && !isNamesake(cells, it.table())) {
                against.computeIfAbsent(requireNonNull(cells.get(it.verdict() + 1)), unused -> new ArrayList<>())
                        .add(it.table());
            }
            own += Lookups.AGREES.equals(cells.get(it.verdict())) ? 1 : 0;
        }
        if (against.isEmpty()) {
            return Optional.empty();
        }
        String rival = Collections.max(
                against.keySet(),
                Comparator.comparing(it -> requireNonNull(against.get(it)).size()));
        List<TableName> tables = requireNonNull(against.get(rival));
        ColumnDoubts column = columns.get(place);
        String value = cells.get(place);
        double odds = value == null
                ? 10
                : Math.pow(20, tables.size() - own) * standing(column, rival) / standing(column, value);
        String why = tables.stream().map(TableName::toString).collect(Collectors.joining(" and "))
                + (tables.size() == 1 ? " has " : " have ") + Finding.quoted(rival) + " for this row";
        Finding.Repair repair = odds > 0.5 ? new Finding.Repair(rival, against.size() == 1 ? 0.97 : 0.6) : null;
        return Optional.of(new Finding(Finding.Kind.CONTRADICTED, 0.98 * odds / (1 + odds), why, repair));
    }

    /** A row that differs in several facts and agrees in none is about something else. */
    private boolean isNamesake(List<@Nullable String> cells, TableName table) {
        List<@Nullable String> verdicts = new ArrayList<>();
        compared.values().stream()
                .flatMap(List::stream)
                .filter(it -> it.table().equals(table) && cells.get(it.column()) != null)
                .forEach(it -> verdicts.add(cells.get(it.verdict())));
        return !verdicts.contains(Lookups.AGREES) && Collections.frequency(verdicts, Lookups.DIFFERS) > 1;
    }

    private static double standing(ColumnDoubts column, String value) {
        boolean isCategory = 10 * column.counts().distinct() <= column.counts().filled();
        boolean isAlien =
                value.isBlank() || MissingSpellings.isMark(value) || (isCategory && column.rowsOf(value) == 1);
        return (isAlien ? 0.1 : 1) * (1.001 - column.error(value));
    }
}
