package dev.weft.mediator.output;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.wording.FreeName;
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
            names.add(seen.add(field.name()) ? field.name() : FreeName.of(field.name(), taken::add));
        }
        return names;
    }
}
