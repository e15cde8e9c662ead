package dev.weft.adapters.documents;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The keys that lead from the top of a document to a field. */
public record FieldPath(List<String> keys) {
    public static final FieldPath TOP = new FieldPath(List.of());

    public FieldPath child(String key) {
        List<String> longer = new ArrayList<>(keys);
        longer.add(key);
        return new FieldPath(List.copyOf(longer));
    }

    /** The paths above this one, from {@link #TOP} down. */
    public List<FieldPath> ancestors() {
        return IntStream.range(0, keys.size())
                .mapToObj(length -> new FieldPath(keys.subList(0, length)))
                .toList();
    }

    /** The paths that lie below none of the others. */
    public static List<FieldPath> outermost(Collection<FieldPath> paths) {
        Set<FieldPath> all = new HashSet<>(paths);
        return paths.stream()
                .distinct()
                .filter(path -> path.ancestors().stream().noneMatch(all::contains))
                .toList();
    }

    @Override
    public String toString() {
        return String.join(".", keys);
    }
}
