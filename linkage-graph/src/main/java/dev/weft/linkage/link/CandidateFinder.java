package dev.weft.linkage.link;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Proposes the links of a table that the key index suggests and the sketches do not rule out. */
final class CandidateFinder {
    private static final int CHOICES_PER_PART = 3;
    private static final int MOST_PAIRINGS = 100;
    private static final int TELLING_SAMPLE = 16;
    private static final double LEAST_SAMPLED_INCLUSION = 0.5;

    private final KeyIndex index;

    CandidateFinder(KeyIndex index) {
        this.index = index;
    }

    List<Candidate> from(TableProfile table) {
        Map<TableName, TableProfile> targets = new LinkedHashMap<>();
        Map<TableName, Map<String, List<ColumnProfile>>> included = new HashMap<>();
        for (ColumnProfile column : table.columns()) {
            if (!Targets.canRefer(column)) {
                continue;
            }
            for (KeyIndex.Part part : index.lookUp(table, column)) {
                if (Targets.areComparable(column, part.column()) && mayLieIn(column, part.column())) {
                    targets.put(part.table().name(), part.table());
                    included.computeIfAbsent(part.table().name(), unused -> new HashMap<>())
                            .computeIfAbsent(part.column().name(), unused -> new ArrayList<>())
                            .add(column);
                }
            }
        }
        List<Candidate> candidates = new ArrayList<>();
        for (TableProfile target : targets.values()) {
            for (List<ColumnProfile> key : Targets.keys(target)) {
                pairings(target, key, included.getOrDefault(target.name(), Map.of())).stream()
                        .map(columns -> new Candidate(table, columns, target, key))
                        .filter(candidate -> !candidate.isWithinOneTable() || !key.containsAll(candidate.columns()))
                        .forEach(candidates::add);
            }
        }
        return candidates;
    }

    /** The ways to give each part of a key a column of its own, among those that lie in that part. */
    private static List<List<ColumnProfile>> pairings(
            TableProfile target, List<ColumnProfile> key, Map<String, List<ColumnProfile>> included) {
        List<List<ColumnProfile>> pairings = List.of(List.of());
        for (ColumnProfile part : key) {
            List<ColumnProfile> choices = included.getOrDefault(part.name(), List.of());
            if (key.size() == 1) {
                return choices.stream().map(List::of).toList();
            }
            List<ColumnProfile> best = choices.stream()
                    .sorted(Comparator.comparingDouble(column ->
                            -NameMatch.ofPart(column.name(), target.name().table(), part.name())))
                    .limit(CHOICES_PER_PART)
                    .toList();
            pairings = pairings.stream()
                    .flatMap(chosen -> best.stream()
                            .filter(column -> !chosen.contains(column))
                            .map(column -> Stream.concat(chosen.stream(), Stream.of(column))
                                    .toList()))
                    .limit(MOST_PAIRINGS)
                    .toList();
        }
        return pairings;
    }

    /** Whether the sketches leave it possible that most rows of a column find their value in a key column. */
    private static boolean mayLieIn(ColumnProfile column, ColumnProfile key) {
        SetSketch sample = column.sketch();
        long limit = key.sketch().limit();
        int values = 0;
        int matchedValues = 0;
        long rows = 0;
        long matchedRows = 0;
        for (; values < sample.size() && sample.hashAt(values) <= limit; values++) {
            rows += sample.rowsAt(values);
            if (key.sketch().rowsOf(sample.hashAt(values)) > 0) {
                matchedValues++;
                matchedRows += sample.rowsAt(values);
            }
        }
        if (sample.isComplete() && key.sketch().isComplete()) {
            return (double) matchedRows >= LEAST_SAMPLED_INCLUSION * (double) rows;
        }
        // Rare misspellings can fill the sample while a few frequent values, which it missed, hold nearly all rows.
        long frequentRows = column.frequent().stream()
                .filter(value ->
                        SetSketch.hash(value.value()) > limit || key.sketch().rowsOf(SetSketch.hash(value.value())) > 0)
                .mapToLong(value -> value.rows())
                .sum();
        return values < TELLING_SAMPLE
                || matchedValues >= LEAST_SAMPLED_INCLUSION * values
                || (double) matchedRows >= LEAST_SAMPLED_INCLUSION * (double) rows
                || (double) frequentRows >= LEAST_SAMPLED_INCLUSION * (double) column.values();
    }
}
