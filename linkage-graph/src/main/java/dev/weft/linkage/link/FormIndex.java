package dev.weft.linkage.link;

import dev.weft.linkage.profile.SetSketch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the keys that share normal forms with a column of their type. The work per column is bounded. */
final class FormIndex {
    private static final int PROBES = 16;
    private static final int MOST_KEYS = 64;

    private record Form(String family, long hash) {}

    private final List<TypedColumn> keys;
    private final Map<Form, List<Integer>> byForm = new HashMap<>();

    /** A sketch of these holds so few of their values that a small column may meet none of them there. */
    private final Map<String, List<Integer>> largeByFamily = new HashMap<>();

    FormIndex(List<TypedColumn> columns) {
        keys = columns.stream()
                .filter(TypedColumn::isKey)
                .sorted(Comparator.comparingLong(TypedColumn::distinctForms).reversed())
                .toList();
        for (int id = 0; id < keys.size(); id++) {
            TypedColumn key = keys.get(id);
            for (int at = 0; at < key.forms().size(); at++) {
                post(byForm, new Form(key.type().family(), key.forms().hashAt(at)), id);
            }
            if (!key.forms().isComplete()) {
                post(largeByFamily, key.type().family(), id);
            }
        }
    }

    private static <K> void post(Map<K, List<Integer>> index, K entry, int id) {
        List<Integer> holders = index.computeIfAbsent(entry, unused -> new ArrayList<>());
        if (holders.size() < MOST_KEYS) {
            holders.add(id);
        }
    }

    /** The keys of other tables in which the column may lie, the likeliest first. */
    List<TypedColumn> lookUp(TypedColumn column) {
        SetSketch forms = column.forms();
        int probes = Math.min(PROBES, forms.size());
        Map<Integer, Integer> hits = new TreeMap<>();
        for (int at = 0; at < probes; at++) {
            byForm.getOrDefault(new Form(column.type().family(), forms.hashAt(at)), List.of())
                    .forEach(id -> hits.merge(id, 1, Integer::sum));
        }
        for (int id : largeByFamily.getOrDefault(column.type().family(), List.of())) {
            if (probes > 0 && forms.hashAt(probes - 1) > keys.get(id).forms().limit()) {
                hits.putIfAbsent(id, 0);
            }
        }
        return hits.entrySet().stream()
                .sorted(Map.Entry.<Integer, Integer>comparingByValue().reversed())
                .map(hit -> keys.get(hit.getKey()))
                .filter(key -> !key.table().name().equals(column.table().name()))
                .toList();
    }
}
