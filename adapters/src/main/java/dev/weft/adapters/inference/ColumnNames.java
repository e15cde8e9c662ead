package dev.weft.adapters.inference;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names for columns whose store lets a name be blank or repeat. */
public final class ColumnNames {
    private ColumnNames() {}

    /** A blank third name becomes {@code column3}; a second {@code x} becomes {@code x_2}. */
    public static List<String> distinct(List<String> names) {
        Set<String> given = new HashSet<>(names);
        Set<String> taken = new HashSet<>();
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            String base = name.isBlank() ? "column" + (distinct.size() + 1) : name;
            String candidate = base;
            for (int copy = 2;
                    (!candidate.equals(name) && given.contains(candidate)) || !taken.add(candidate);
                    copy++) {
                candidate = base + "_" + copy;
            }
            distinct.add(candidate);
        }
        return distinct;
    }
}
