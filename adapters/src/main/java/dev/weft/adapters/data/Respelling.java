package dev.weft.adapters.data;

import java.util.Collection;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Finds what a name that was saved earlier is called now. Stores and exports change the case of names, so a name that is
 * gone stands for the only one that differs from it in case alone. Any other name stays as it is.
 */
public final class Respelling {
    private Respelling() {}

    public static String name(String saved, Collection<String> present) {
        return among(saved, present, String::equalsIgnoreCase);
    }

    public static List<String> names(List<String> saved, Collection<String> present) {
        return saved.stream().map(name -> name(name, present)).toList();
    }

    public static TableName table(TableName saved, Collection<TableName> present) {
        return among(saved, present, TableName::equalsIgnoreCase);
    }

    private static <T> T among(T saved, Collection<T> present, BiPredicate<T, T> areAlike) {
        if (present.contains(saved)) {
            return saved;
        }
        List<T> alike =
                present.stream().filter(name -> areAlike.test(saved, name)).toList();
        return alike.size() == 1 ? alike.get(0) : saved;
    }
}
