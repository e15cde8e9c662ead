package dev.weft.mediator.declare.map;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.map.Identity;
import dev.weft.cleaning.map.Target;
import dev.weft.cleaning.map.Target.Feed;
import dev.weft.cleaning.map.Value;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.map.Into.Item;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * Binds what goes into each target. A reference that spells out an identity is a feed of its target too, which is what
 * keeps foreign keys whole. Only the {@code FROM} clauses that a target needs are bound.
 */
final class Feeds {
    private final MapTargets targets;
    private final Binding binding;
    private final Map<Phrase, RelNode> bound = new HashMap<>();

    /** A clause or a reference that adds rows to a target, with the column that it gives for a name. */
    private record Giver(Into into, Function<String, Optional<Item>> column) {}

    Feeds(MapTargets targets, Binding binding) {
        this.targets = targets;
        this.binding = binding;
    }

    List<Feed> of(Target target) {
        List<Feed> feeds = new ArrayList<>();
        List<RelDataType> types = target.columns().stream()
                .map(column -> type(target.name(), column.name()))
                .toList();
        for (Giver giver : givers(target.name())) {
            List<Value> values = new ArrayList<>();
            for (Target.Column column : target.columns()) {
                RelDataType type = types.get(values.size());
                values.add(giver.column()
                        .apply(column.name())
                        .map(item -> item.label()
                                .placing(() -> checked(
                                        column, value(giver.into(), item).as(type))))
                        .orElseGet(() -> Value.none(type)));
            }
            feeds.add(new Feed(rows(giver.into().from()), values));
        }
        return feeds;
    }

    private static Value checked(Target.Column column, Value value) {
        column.keep().check(value.term());
        return value;
    }

    private List<Giver> givers(String target) {
        List<Giver> givers = new ArrayList<>();
        targets.into(target).forEach(into -> givers.add(new Giver(into, into::item)));
        for (Into into : targets.clauses()) {
            for (Item item : into.items()) {
                if (!item.expressions().isEmpty()
                        && MapTargets.referred(item)
                                .filter(target::equalsIgnoreCase)
                                .isPresent()) {
                    givers.add(speltOut(into, item));
                }
            }
        }
        return givers;
    }

    private Giver speltOut(Into into, Item reference) {
        List<String> identity = targets.identity(MapTargets.referred(reference).orElseThrow());
        return new Giver(
                into,
                column -> Optional.of(identity.indexOf(column))
                        .filter(at -> at >= 0)
                        .map(reference.expressions()::get)
                        .map(part -> new Item(part, Optional.empty(), List.of(part), reference.keep())));
    }

    /** The type in which all values of a column meet. */
    private RelDataType type(String target, String column) {
        List<RexNode> values = new ArrayList<>();
        RelDataType type = Types.toCalcite(DataType.TEXT);
        for (Giver giver : givers(target)) {
            Optional<Item> item = giver.column()
                    .apply(column)
                    .filter(given -> given.refersTo().isEmpty());
            if (item.isPresent()) {
                values.add(value(giver.into(), item.get()).term());
                type = Types.nullable(
                        values.size() == 1
                                ? values.get(0).getType()
                                : item.get()
                                        .label()
                                        .placing(() -> Casts.toCommonType(target + "." + column, values))
                                        .get(0)
                                        .getType());
                if (targets.identity(target).contains(column)) {
                    checkIdentity(item.get(), values, type);
                }
            }
        }
        return type;
    }

    private static void checkIdentity(Item item, List<RexNode> values, RelDataType common) {
        DataType type = Types.of(common);
        if (!Identity.allows(type)) {
            throw item.label().error("A value of type " + type + " cannot be part of an identity. CAST it to text.");
        } else if ((type.equals(DataType.DOUBLE) || type.equals(DataType.REAL))
                && values.stream().anyMatch(value -> !Types.of(value.getType()).equals(type))) {
            throw item.label()
                    .error("These identities would be rounded to " + type
                            + ", which can merge two of them. CAST all to one exact type.");
        }
    }

    private Value value(Into into, Item item) {
        if (item.refersTo().isEmpty()) {
            return Value.field(
                    rows(into.from()),
                    expressions(into.from()).indexOf(item.expressions().get(0)));
        }
        String target = MapTargets.referred(item).orElseThrow();
        Giver referred = item.expressions().isEmpty()
                ? new Giver(into, targets.sibling(into, item)::item)
                : speltOut(into, item);
        return Value.key(
                target,
                targets.identity(target).stream()
                        .map(column -> value(
                                        into, referred.column().apply(column).orElseThrow())
                                .as(type(target, column)))
                        .toList());
    }

    /** The rows of a {@code FROM}, with a field for each expression of its clauses. */
    private RelNode rows(Phrase from) {
        return bound.computeIfAbsent(from, any -> binding.rows(from.selecting(expressions(from))));
    }

    private List<Phrase> expressions(Phrase from) {
        return targets.clauses().stream()
                .filter(into -> into.from().equals(from))
                .flatMap(into -> into.items().stream())
                .flatMap(item -> item.expressions().stream())
                .toList();
    }
}
