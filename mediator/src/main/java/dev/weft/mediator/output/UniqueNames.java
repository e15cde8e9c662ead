package dev.weft.mediator.output;

import dev.weft.adapters.data.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Column names for formats in which a repeated name would hide a column: {@code id, id} becomes {@code id, id_2}. */
public final class UniqueNames {
    private UniqueNames() {}

    /** Renames all but the first of the names that the order counts as equal. */
    public static List<String> of(List<Field> fields, Comparator<String> order) {
        Set<String> taken = new TreeSet<>(order);
        fields.forEach(field -> taken.add(field.name()));
        Set<String> seen = new TreeSet<>(order);
        List<String> names = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name();
            if (!seen.add(name)) {
                for (int number = 2; !taken.add(name); number++) {
                    name = field.name() + "_" + number;
                }
            }
            names.add(name);
        }
        return names;
    }
}
