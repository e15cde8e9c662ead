package dev.weft.mediator.quality;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.detect.Related;
import dev.weft.cleaning.detect.Related.Counterpart;
import dev.weft.cleaning.detect.Related.Reference;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.linkage.decision.LinkDecisions;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.Overlap;
import dev.weft.mediator.catalog.Catalog;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a table's cells can be checked against now: foreign keys of any origin, and tables about the same things. */
final class References {
    private final Catalog catalog;
    private final Function<TableName, List<Link>> linksOf;
    private final Counterparts counterparts;
    private final LinkDecisions decisions;
    private final Consumer<String> notes;

    References(
            Catalog catalog,
            Function<TableName, List<Link>> linksOf,
            Counterparts counterparts,
            LinkDecisions decisions,
            Consumer<String> notes) {
        this.catalog = catalog;
        this.linksOf = linksOf;
        this.counterparts = counterparts;
        this.decisions = decisions;
        this.notes = notes;
    }

    /** Counts do not matter here, so the links that users added are not measured. */
    private List<Link> links(TableName table) {
        return decisions(table).applyTo(linksOf.apply(table), added -> Optional.of(Overlap.NONE));
    }

    /** All decisions, with those on this table spelt as the sources spell them now. */
    private LinkDecisions decisions(TableName table) {
        return new LinkDecisions(decisions.all().stream()
                .map(it ->
                        table.equalsIgnoreCase(it.fromTable()) || table.equalsIgnoreCase(it.toTable()) ? spelt(it) : it)
                .toList());
    }

    private LinkDecision spelt(LinkDecision decision) {
        try {
            return decision.spelt(
                    saved -> catalog.present(saved).orElse(saved),
                    table -> catalog.present(table)
                            .map(catalog::schema)
                            .map(TableSchema::columnNames)
                            .orElse(List.of()));
        } catch (WeftException outOfReach) {
            catalog.work().cancellation().check();
            return decision;
        }
    }

    /** The foreign keys into and out of a table that the last profile run or a user gave. */
    List<Link> foreignKeys(TableName table) {
        return links(table).stream()
                .filter(link -> link.kind() == LinkKind.FOREIGN_KEY && link.touches(table))
                .toList();
    }

    Related of(TableSchema table) {
        Stream<Reference> declared = table.foreignKeys().stream()
                .filter(key -> !decisions(table.name()).rejects(table.name(), key))
                .map(key -> new Reference(key, 1, false));
        List<Link> links = links(table.name());
        Stream<Reference> discovered = links.stream()
                .filter(link -> link.kind() == LinkKind.FOREIGN_KEY
                        && !link.declared()
                        && link.fromTable().equals(table.name()))
                .map(link -> new Reference(
                        new ForeignKey(link.fromColumns(), link.toTable(), link.toColumns()),
                        link.score(),
                        links.stream().anyMatch(link::isOutdoneBy)));
        List<Reference> references = Stream.concat(declared, discovered)
                .filter(reference -> canCheck(table, reference.key()))
                .distinct()
                .sorted(Comparator.comparing(Reference::toString))
                .toList();
        return new Related(
                references,
                counterparts.of(table.name(), links).stream()
                        .filter(it -> canCompare(table, it))
                        .toList());
    }

    private boolean canCompare(TableSchema table, Counterpart it) {
        return canCheck(table, it.key())
                && canCheck(table, new ForeignKey(it.columns(), it.key().target(), it.targetColumns()));
    }

    /** A link may outlive its columns or its target, and a target that is out of reach must not stop the rest. */
    private boolean canCheck(TableSchema table, ForeignKey key) {
        if (!table.columnNames().containsAll(key.columns())
                || !catalog.sourceNames().contains(key.target().source())) {
            return false;
        }
        try {
            return catalog.tables(key.target().source()).contains(key.target())
                    && catalog.schema(key.target()).columnNames().containsAll(key.targetColumns());
        } catch (WeftException e) {
            e.rethrowIfStopped();
            notes.accept("The scores of " + table.name() + " leave out whether " + String.join(", ", key.columns())
                    + " is found in " + key.target() + ". " + e.getMessage());
            return false;
        }
    }
}
