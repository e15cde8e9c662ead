package dev.weft.mediator.declare.map;

import dev.weft.adapters.error.Suggestion;
import dev.weft.cleaning.map.Conflicts;
import dev.weft.cleaning.map.Keep;
import dev.weft.cleaning.map.Target;
import dev.weft.mediator.declare.map.Into.Item;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The targets of a map and the references between them, checked as far as the text alone allows. */
final class MapTargets {
    private final List<Into> clauses;
    private final Map<String, List<Into>> byTarget = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    MapTargets(List<Into> clauses) {
        this.clauses = clauses;
        clauses.forEach(into ->
                byTarget.computeIfAbsent(into.name(), any -> new ArrayList<>()).add(into));
        clauses.forEach(this::checkColumns);
        clauses.forEach(this::checkIdentity);
        clauses.forEach(into -> into.items().forEach(item -> checkReference(into, item, List.of())));
    }

    List<Into> clauses() {
        return clauses;
    }

    List<String> names() {
        return clauses.stream()
                .map(into -> into(into.name()).get(0).name())
                .distinct()
                .toList();
    }

    List<Into> into(String target) {
        return byTarget.getOrDefault(target, List.of());
    }

    /** Its columns are those of all its clauses, in the order in which they first come. */
    Target named(String map, String name) {
        List<String> names = into(name).stream()
                .flatMap(into -> into.items().stream())
                .map(item -> items(name, item.name()).get(0).name())
                .distinct()
                .toList();
        return new Target(
                map,
                name,
                names.stream()
                        .map(column -> new Target.Column(column, keep(name, column)))
                        .toList(),
                identity(name).stream().map(names::indexOf).toList());
    }

    List<String> identity(String target) {
        return identity(into(target).get(0));
    }

    /** The target that a column refers to, if it does. */
    static Optional<String> referred(Item item) {
        return item.refersTo().map(name -> name.name().text());
    }

    /** The clause whose row a bare {@code KEY OF} means. */
    Into sibling(Into into, Item reference) {
        String target = referred(reference).orElseThrow();
        List<Into> found = into(target).stream()
                .filter(other -> other.from().equals(into.from()))
                .toList();
        if (found.size() != 1) {
            throw reference
                    .refersTo()
                    .orElseThrow()
                    .error("This FROM has " + (found.isEmpty() ? "no" : "more than one") + " INTO " + target
                            + ". Say which row is meant, as in KEY OF " + target + " ("
                            + String.join(", ", identity(target)) + ").");
        }
        return found.get(0);
    }

    private List<String> identity(Into into) {
        return into.identity().stream()
                .map(column -> {
                    String name = column.name().text();
                    if (into.item(name).isEmpty()) {
                        throw column.error("This INTO " + into.name() + " has no column " + name + "."
                                + Suggestion.didYouMean(
                                        name,
                                        into.items().stream().map(Item::name).toList()));
                    }
                    return items(into.name(), name).get(0).name();
                })
                .toList();
    }

    private List<Item> items(String target, String column) {
        return into(target).stream().flatMap(into -> into.item(column).stream()).toList();
    }

    private Keep keep(String target, String column) {
        return items(target, column).stream()
                .map(Item::keep)
                .filter(keep -> keep != Keep.AGREED)
                .findFirst()
                .orElse(Keep.AGREED);
    }

    private void checkColumns(Into into) {
        if (into.name().equalsIgnoreCase(Conflicts.PART) || into.name().isEmpty()) {
            throw into.target().error("Every map has a table of this name. Choose another.");
        }
        for (Item item : into.items()) {
            if (item.name().equalsIgnoreCase(Target.KEY)) {
                throw item.label().error("id is the generated key. Rename this column, as with AS source_id.");
            } else if (!into.item(item.name()).orElseThrow().equals(item)) {
                throw item.label()
                        .error(into.name() + " has the column " + item.name() + " twice. Rename one with AS.");
            } else if (item.keep() != Keep.AGREED && item.keep() != keep(into.name(), item.name())) {
                throw item.label().error("An earlier INTO " + into.name() + " has another KEEP for this column.");
            } else if (!referred(item)
                    .orElse("")
                    .equalsIgnoreCase(
                            referred(items(into.name(), item.name()).get(0)).orElse(""))) {
                throw item.label().error(item.name() + " must be the KEY OF one target in every INTO, or in none.");
            }
        }
    }

    private void checkIdentity(Into into) {
        List<String> identity = identity(into.name());
        if (identity.isEmpty()) {
            throw into.target()
                    .error("Say what tells the rows of " + into.name()
                            + " apart: follow its columns with IDENTIFIED BY (column, ...).");
        } else if (identity.stream().distinct().count() < identity.size()) {
            throw into.identity().get(0).error("IDENTIFIED BY names a column twice.");
        } else if (!into.identity().isEmpty() && !identity(into).equals(identity)) {
            throw into.identity()
                    .get(0)
                    .error(into.name() + " is already identified by (" + String.join(", ", identity) + ").");
        }
        for (String column : identity) {
            Item item = into.item(column)
                    .orElseThrow(() -> into.target()
                            .error(into.name() + " is identified by " + column + ", which this INTO does not give."));
            if (item.keep() != Keep.AGREED) {
                throw item.label().error(column + " is part of the identity, so it has one value and takes no KEEP.");
            }
        }
    }

    /** @param open the references whose identities contain this one */
    private void checkReference(Into into, Item item, List<Item> open) {
        if (item.refersTo().isEmpty()) {
            return;
        }
        Phrase place = item.refersTo().get();
        String target = referred(item).orElseThrow();
        if (into(target).isEmpty()) {
            throw place.error("This map has no target " + target + "." + Suggestion.didYouMean(target, names()));
        } else if (open.contains(item)) {
            throw place.error(
                    "The key of " + target + " would be made from itself. Take this column out of IDENTIFIED BY.");
        }
        List<String> identity = identity(target);
        if (item.expressions().isEmpty()) {
            Into sibling = sibling(into, item);
            List<Item> inner = Stream.concat(open.stream(), Stream.of(item)).toList();
            identity.forEach(
                    column -> checkReference(sibling, sibling.item(column).orElseThrow(), inner));
        } else if (item.expressions().size() != identity.size()) {
            throw place.error(
                    target + " is identified by (" + String.join(", ", identity) + "). Give one value for each.");
        } else if (identity.stream()
                .anyMatch(column -> items(target, column).get(0).refersTo().isPresent())) {
            throw place.error(
                    "The identity of " + target + " holds a generated key, so it cannot be spelt out. Add an INTO "
                            + target + " to this FROM, and write KEY OF " + target + " alone.");
        }
    }
}
