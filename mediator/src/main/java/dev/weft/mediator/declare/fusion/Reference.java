package dev.weft.mediator.declare.fusion;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Util;

/**
 * A foreign key into an input of a fusion.
 *
 * @param table the referring table, as it prints
 * @param part what that table is read as once it is updated
 * @param within the input that the referring columns are in, if this is a self-reference
 * @param key the places of the columns that it refers to, among the fused ones
 */
record Reference(
        String table,
        String part,
        Supplier<RelNode> rows,
        Optional<Side> within,
        List<String> columns,
        Side to,
        List<Integer> key) {
    /** Those that the statement names, and then those that Weft knows of. */
    static List<Reference> all(FusionClauses stated, List<Side> sides, List<String> ownParts, Binding binding) {
        List<Reference> all = new ArrayList<>();
        for (FusionClauses.Referrer referrer : stated.referrers()) {
            Reference named = named(referrer, sides, binding);
            if (all.stream().anyMatch(named::overlaps)) {
                throw referrer.table().error("These columns are named twice.");
            } else if (named.clashes(all, ownParts)) {
                throw referrer.table()
                        .error("The fusion already has a table " + named.part + ". Give another name after AS.");
            }
            all.add(named);
        }
        for (Side side : sides) {
            side.table().stream()
                    .flatMap(table -> binding.foreignKeys(table).stream()
                            .filter(link -> link.toTable().equals(table)))
                    .filter(link -> side.columns().containsAll(link.toColumns()))
                    .forEach(link -> add(link, side, sides, all, ownParts, binding));
        }
        return all;
    }

    private static void add(
            Link link, Side to, List<Side> sides, List<Reference> all, List<String> ownParts, Binding binding) {
        TableName from = link.fromTable();
        Optional<Side> within = among(sides, Optional.of(from));
        if (within.filter(side -> !side.columns().containsAll(link.fromColumns()))
                .isPresent()) {
            return;
        }
        Stream.concat(
                        all.stream()
                                .filter(other -> other.table.equals(from.toString()))
                                .map(Reference::part),
                        Stream.of(from.table(), from.toString().replace('.', '_')))
                .map(part -> new Reference(
                        from.toString(),
                        part,
                        () -> binding.rows(from),
                        within,
                        link.fromColumns(),
                        to,
                        link.toColumns().stream().map(to::place).toList()))
                .filter(found -> !found.clashes(all, ownParts) && all.stream().noneMatch(found::overlaps))
                .findFirst()
                .ifPresent(all::add);
    }

    private static Reference named(FusionClauses.Referrer referrer, List<Side> sides, Binding binding) {
        Phrase name = referrer.table();
        Optional<Side> aliased = aliased(name, sides);
        Optional<TableName> table = aliased.map(Side::table)
                .orElseGet(() -> Keyed.table(binding.rows(name)).map(TableSchema::name));
        Optional<Side> within = aliased.or(() -> among(sides, table));
        List<String> own = within.map(Side::columns)
                .orElseGet(() -> binding.rows(name).getRowType().getFieldNames());
        String choices = String.join(" or ", sides.stream().map(Side::alias).toList());
        Side to = referrer.input()
                .map(input -> aliased(input, sides).orElseThrow(() -> input.error("The input is " + choices + ".")))
                .or(() -> sides.size() == 1 ? Optional.of(sides.get(0)) : within)
                .orElseThrow(() -> name.error("Say which input it refers to: after its columns, TO " + choices + "."));
        List<String> key = referrer.key().isEmpty() ? to.key().columns() : columns(referrer.key(), to.columns());
        if (key.size() != referrer.columns().size()) {
            throw name.error("Name as many columns of " + to.alias() + " as refer to them, in parentheses after TO.");
        }
        return new Reference(
                table.map(TableName::toString).orElse(name.text()),
                Util.last(referrer.part().orElse(name).parts()).text(),
                () -> binding.rows(name),
                within,
                columns(referrer.columns(), own),
                to,
                key.stream().map(to::place).toList());
    }

    private static List<String> columns(List<Phrase> names, List<String> columns) {
        return names.stream()
                .map(name -> columns.get(NamedColumns.column(name, columns)))
                .toList();
    }

    private static Optional<Side> aliased(Phrase name, List<Side> sides) {
        Name joined = name.name();
        return sides.stream().filter(side -> joined.matches(side.alias())).findFirst();
    }

    private static Optional<Side> among(List<Side> sides, Optional<TableName> table) {
        return sides.stream()
                .filter(side -> table.isPresent() && side.table().equals(table))
                .findFirst();
    }

    private boolean overlaps(Reference other) {
        return table.equals(other.table) && columns.stream().anyMatch(other.columns::contains);
    }

    private boolean clashes(List<Reference> others, List<String> ownParts) {
        return within.isEmpty()
                && (ownParts.stream().anyMatch(part::equalsIgnoreCase)
                        || others.stream()
                                .anyMatch(other -> other.within.isEmpty()
                                        && part.equalsIgnoreCase(other.part)
                                        && !table.equals(other.table)));
    }
}
