package dev.weft.linkage.link;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.candidate.Series;
import dev.weft.linkage.link.model.Feature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks foreign keys among scored inclusions, so that they make sense together. The others stay inclusions. */
final class ForeignKeyChooser {

    private static final Comparator<Inclusion> STRONGEST_FIRST = Comparator.comparing(Inclusion::declared)
            .thenComparingInt(inclusion -> inclusion.ends().columns().size())
            .thenComparingDouble(Inclusion::score)
            .reversed()
            .thenComparing(inclusion -> inclusion.ends().toString());

    private final Map<TableName, List<Inclusion>> chosen = new HashMap<>();

    private final Series series;

    /** The ends of the inclusions that could be chosen, by the referring table. */
    private final Map<TableName, List<Ends>> likely;

    private ForeignKeyChooser(List<Inclusion> inclusions, Series series) {
        this.likely = inclusions.stream()
                .sorted(STRONGEST_FIRST)
                .filter(inclusion -> inclusion.score() >= Inclusion.LIKELY)
                .map(Inclusion::ends)
                .filter(ends -> !series.areSiblings(ends.from(), ends.to()))
                .collect(Collectors.groupingBy(Ends::from));
        this.series = series;
    }

    static List<Link> choose(List<Inclusion> inclusions, Series series) {
        ForeignKeyChooser chooser = new ForeignKeyChooser(inclusions, series);
        List<Link> links = new ArrayList<>();
        List<Inclusion> accepted = new ArrayList<>();
        for (Inclusion inclusion : inclusions.stream().sorted(STRONGEST_FIRST).toList()) {
            Optional<String> objection = inclusion.declared() ? Optional.empty() : chooser.objection(inclusion);
            if (objection.isPresent()) {
                links.add(inclusion.asInclusion(objection.get()));
            } else {
                accepted.add(inclusion);
                chooser.chosen
                        .computeIfAbsent(inclusion.ends().from(), unused -> new ArrayList<>())
                        .add(inclusion);
            }
        }
        for (Inclusion inclusion : accepted) {
            links.add(chooser.implyingTable(inclusion)
                    .map(table -> inclusion.asInclusion("follows from the link to " + table))
                    .orElseGet(inclusion::asForeignKey));
        }
        return links;
    }

    private Optional<String> objection(Inclusion inclusion) {
        Ends ends = inclusion.ends();
        if (series.areSiblings(ends.from(), ends.to())) {
            return Optional.of("the tables are parts of one series");
        }
        if (inclusion.score() < Inclusion.LIKELY) {
            return Optional.of("may be chance");
        }
        if (inclusion.sharesAnAttribute()) {
            return Optional.of(
                    "the values repeat in " + ends.to() + ", so they describe its rows and do not name them");
        }
        Optional<Ends> better = betterThanPart(ends);
        if (better.isPresent()) {
            return Optional.of("more likely refers to " + better.get().to());
        }
        for (Inclusion stronger : from(ends.from())) {
            Ends other = stronger.ends();
            boolean sameTarget = other.to().equals(ends.to());
            if (Set.copyOf(other.columns()).equals(Set.copyOf(ends.columns()))) {
                return Optional.of("more likely refers to " + other.to());
            }
            if (sameTarget && other.columns().containsAll(ends.columns())) {
                return Optional.of("part of a compound key");
            }
            if (sameTarget
                    && inclusion.features().get(Feature.KEY_RANK)
                            < stronger.features().get(Feature.KEY_RANK)
                    && !other.key().equals(ends.key())) {
                return Optional.of("looks like a copy of what " + String.join(", ", other.columns()) + " refers to");
            }
        }
        return leadsBack(ends) ? Optional.of("the reference more likely runs the other way") : Optional.empty();
    }

    /**
     * The parts of a series fit about equally well, so their scores cannot choose. A part yields to the table that it
     * refers to itself, and else to a sibling that is named more like the referring table.
     */
    private Optional<Ends> betterThanPart(Ends ends) {
        if (!series.isPart(ends.to()) || ends.from().equals(ends.to())) {
            return Optional.empty();
        }
        Stream<Ends> masters = likelyFrom(ends.from(), ends.columns())
                .filter(other -> !series.isPart(other.to()))
                .filter(other -> likelyFrom(ends.to(), ends.key())
                        .anyMatch(onward ->
                                onward.to().equals(other.to()) && onward.key().equals(other.key())));
        Stream<Ends> closer = likelyFrom(ends.from(), ends.columns())
                .filter(other -> series.areSiblings(other.to(), ends.to()))
                .filter(other -> Series.closeness(ends.from(), other.to()) > Series.closeness(ends.from(), ends.to()));
        return Stream.concat(masters, closer).findFirst();
    }

    private Stream<Ends> likelyFrom(TableName table, List<String> columns) {
        return likely.getOrDefault(table, List.of()).stream()
                .filter(ends -> ends.columns().equals(columns));
    }

    /** Whether following the chosen links from the key ends at the referring columns. */
    private boolean leadsBack(Ends ends) {
        Ends at = ends;
        // Declared links can form a circle, so the walk is bounded.
        for (int step = 0; step < chosen.size(); step++) {
            Set<String> key = Set.copyOf(at.key());
            Optional<Ends> next = from(at.to()).stream()
                    .map(Inclusion::ends)
                    .filter(onward -> Set.copyOf(onward.columns()).equals(key))
                    .findFirst();
            if (next.isEmpty()) {
                return false;
            }
            at = next.get();
            if (at.to().equals(ends.from()) && Set.copyOf(at.key()).equals(Set.copyOf(ends.columns()))) {
                return true;
            }
        }
        return false;
    }

    /** The table through which a wider link of the same rows already leads to this link's target. */
    private Optional<TableName> implyingTable(Inclusion inclusion) {
        Ends ends = inclusion.ends();
        return from(ends.from()).stream()
                .filter(wider -> !inclusion.declared()
                        && wider.features().get(Feature.KEY_REFERS) < Inclusion.LIKELY
                        && wider.overlap().rows() == inclusion.overlap().rows())
                .map(Inclusion::ends)
                .filter(wider -> wider.columns().size() > ends.columns().size()
                        && wider.columns().containsAll(ends.columns()))
                .filter(wider -> {
                    List<String> carried = ends.columns().stream()
                            .map(column -> wider.key().get(wider.columns().indexOf(column)))
                            .toList();
                    return from(wider.to()).stream()
                            .map(Inclusion::ends)
                            .anyMatch(onward -> onward.to().equals(ends.to())
                                    && onward.columns().containsAll(carried));
                })
                .map(Ends::to)
                .findFirst();
    }

    private List<Inclusion> from(TableName table) {
        return chosen.getOrDefault(table, List.of());
    }
}
