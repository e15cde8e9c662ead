package dev.weft.adapters.inference;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names for columns whose store lets a name be blank or repeat. */
public final class ColumnNames {
    private ColumnNames() {}

    /** A blank third name becomes {@code column3}; a second {@code x} becomes {@code x_2}. */
    public static List<String> distinct(List<String> names) {
        Set<String> given = new HashSet<>(names);
        Set<String> taken = new HashSet<>();
        Map<String, Integer> copies = new HashMap<>();
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            String base = name.isBlank() ? "column" + (distinct.size() + 1) : name;
            String candidate = base;
            while ((!candidate.equals(name) && given.contains(candidate)) || !taken.add(candidate)) {
                candidate = base + "_" + (copies.merge(base, 1, Integer::sum) + 1);
            }
            distinct.add(candidate);
        }
        return distinct;
    }
}
