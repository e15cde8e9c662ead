package dev.weft.adapters.documents;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.ColumnNames;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What all records hold at one path, and below it.
 *
 * @param <T> the store's types of values
 */
public final class FieldSurvey<T extends Enum<T>> {
    private static final int MOST_FIELDS = 10_000;

    /** An object with more keys than this, over all records, is a map whose keys are data. It stays JSON. */
    private static final int MOST_NESTED_KEYS = 500;

    /** What the surveys of one table share. */
    private record Table<T extends Enum<T>>(
            Class<T> types,
            Function<T, Shape> shapes,
            Function<String, WeftException> refusal,
            BiConsumer<FieldSurvey<T>, String> strings,
            Set<FieldPath> paths) {}

    private final Table<T> table;
    private final FieldPath path;
    private final Map<String, FieldSurvey<T>> children = new LinkedHashMap<>();
    private final Set<T> types;
    private final Set<T> elementTypes;
    private final Tally values = new Tally();
    private final Tally elements = new Tally();
    private boolean isMap;

    /**
     * A column that a survey found.
     *
     * @param belowArray whether some record has an array on the way to it
     */
    public record Found<T extends Enum<T>>(String name, FieldSurvey<T> field, boolean belowArray) {}

    private FieldSurvey(Table<T> table, FieldPath path) {
        this.table = table;
        this.path = path;
        this.types = EnumSet.noneOf(table.types());
        this.elementTypes = EnumSet.noneOf(table.types());
    }

    /**
     * A survey of whole records.
     *
     * @param refusal makes the error for a problem such as "has more than 10000 different fields"
     * @param strings is shown each string that is a field's value
     */
    public static <T extends Enum<T>> FieldSurvey<T> ofRecords(
            Class<T> types,
            Function<T, Shape> shapes,
            Function<String, WeftException> refusal,
            BiConsumer<FieldSurvey<T>, String> strings) {
        return new FieldSurvey<>(new Table<>(types, shapes, refusal, strings, new HashSet<>()), FieldPath.TOP);
    }

    /** Counts the fields of an object that lies at this path. */
    public void addFields(Cursor<T> field) {
        while (!isMap && field.next()) {
            children.computeIfAbsent(field.name(), this::newChild).add(field);
            if (children.size() > MOST_NESTED_KEYS && !path.equals(FieldPath.TOP)) {
                isMap = true;
                children.clear();
            }
        }
    }

    private FieldSurvey<T> newChild(String key) {
        if (table.paths().add(path.child(key)) && table.paths().size() > MOST_FIELDS) {
            throw table.refusal().apply("has more than " + MOST_FIELDS + " different fields, which is Weft's limit.");
        }
        return new FieldSurvey<>(table, path.child(key));
    }

    private void add(Cursor<T> value) {
        Shape shape = count(value, types, values);
        if (shape == Shape.OBJECT) {
            addFields(value.enter());
        } else if (shape == Shape.ARRAY) {
            for (Cursor<T> element = value.enter(); element.next(); ) {
                count(element, elementTypes, elements);
            }
        }
    }

    private Shape count(Cursor<T> value, Set<T> seen, Tally tally) {
        Shape shape = table.shapes().apply(value.type());
        if (shape != Shape.NULL) {
            seen.add(value.type());
        }
        if (!shape.isContainer()) {
            Object scalar = value.scalar();
            tally.add(scalar);
            if (tally.equals(values) && scalar instanceof String text) {
                table.strings().accept(this, text);
            }
        }
        return shape;
    }

    /** Forgets all that was seen under a key. */
    public void restart(String key) {
        children.put(key, newChild(key));
    }

    public FieldPath path() {
        return path;
    }

    public Map<String, FieldSurvey<T>> children() {
        return Collections.unmodifiableMap(children);
    }

    /** The types of its values, but for null. */
    public Set<T> types() {
        return types;
    }

    /** The types of the elements of its arrays, but for null. */
    public Set<T> elementTypes() {
        return elementTypes;
    }

    public boolean isMap() {
        return isMap;
    }

    /** Whether its objects are no part of its column, because their fields are columns of their own. */
    public boolean isSplit() {
        return !children.isEmpty();
    }

    /** The columns below this path that are shown. */
    public List<Found<T>> columns(Predicate<FieldPath> shown) {
        List<Found<T>> found = new ArrayList<>();
        collectChildren(found, false);
        found.removeIf(column -> !shown.test(column.field().path));
        // The key "a.b" and the key "b" inside "a" would share a name.
        List<String> names =
                ColumnNames.distinct(found.stream().map(Found::name).toList());
        return IntStream.range(0, found.size())
                .mapToObj(i -> new Found<>(
                        names.get(i), found.get(i).field(), found.get(i).belowArray()))
                .toList();
    }

    private void collectChildren(List<Found<T>> found, boolean belowArray) {
        boolean below = belowArray || shapes(types).contains(Shape.ARRAY);
        for (FieldSurvey<T> child : children.values()) {
            if (!child.isSplit() || !child.ownTypes().isEmpty()) {
                found.add(new Found<>(child.path.toString(), child, below));
            }
            child.collectChildren(found, below);
        }
    }

    private List<T> ownTypes() {
        return types.stream()
                .filter(type -> !isSplit() || table.shapes().apply(type) != Shape.OBJECT)
                .toList();
    }

    private Set<Shape> shapes(Collection<T> seen) {
        return seen.stream().map(table.shapes()).collect(Collectors.toSet());
    }

    public InferredType type() {
        Set<Shape> own = shapes(ownTypes());
        if (own.stream().noneMatch(Shape::isContainer)) {
            return settle(own, values);
        }
        Set<Shape> inside = shapes(elementTypes);
        boolean evenArrays = own.equals(Set.of(Shape.ARRAY))
                && inside.stream().noneMatch(Shape::isContainer)
                && (elementTypes.size() == 1 || Set.of(Shape.NUMBER).containsAll(inside));
        return InferredType.of(
                evenArrays ? DataType.arrayOf(settle(inside, elements).type()) : DataType.JSON);
    }

    private static InferredType settle(Set<Shape> shapes, Tally tally) {
        return shapes.stream().anyMatch(Shape::isTyped) ? tally.settle() : InferredType.TEXT;
    }

    public String nativeType() {
        return ownTypes().isEmpty()
                ? "null"
                : ownTypes().stream()
                        .map(type -> type.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(" or "));
    }
}
