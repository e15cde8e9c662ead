package dev.weft.linkage.link.candidate;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.linkage.link.name.Naming;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes the links of a table that the key index suggests and the sketches do not rule out. It reads no table. */
public final class CandidateFinder {
    private static final int CHOICES_PER_PART = 3;
    private static final int KEPT_PER_COMPOUND_KEY = 4;
    private static final int MOST_PAIRINGS = 100;
    private static final double LEAST_SAMPLED_INCLUSION = 0.5;

    private final Map<TableName, Map<String, Site>> sites;
    private final Map<TableName, List<List<Site>>> keys = new HashMap<>();
    private final KeyIndex everywhere;

    /** What is common among all tables may still be rare in its own schema. */
    private final Map<TableName, KeyIndex> bySchema = new HashMap<>();

    public CandidateFinder(Collection<TableProfile> tables) {
        sites = Site.of(tables);
        tables.forEach(table -> keys.put(table.name(), Targets.keys(table, sitesOf(table.name()))));
        everywhere = index(sites.keySet());
        Map<TableName, List<TableName>> schemas =
                sites.keySet().stream().collect(Collectors.groupingBy(Naming::schemaOf));
        if (schemas.size() > 1) {
            schemas.forEach((schema, members) -> bySchema.put(schema, index(members)));
        }
    }

    private KeyIndex index(Collection<TableName> tables) {
        return new KeyIndex(
                tables.stream().flatMap(this::referring).toList(),
                tables.stream().flatMap(this::keyColumns).toList());
    }

    private Map<String, Site> sitesOf(TableName table) {
        return sites.getOrDefault(table, Map.of());
    }

    private Stream<Site> referring(TableName table) {
        return sitesOf(table).values().stream()
                .filter(site -> Targets.canRefer(site.column())
                        && site.column().sketch().size() > 0);
    }

    private Stream<Site> keyColumns(TableName table) {
        return keys.getOrDefault(table, List.of()).stream()
                .flatMap(List::stream)
                .distinct();
    }

    /** A key that a store declares, if all their columns exist. */
    public Optional<Proposal> declared(TableName table, ForeignKey key) {
        List<Pairing> parts = new ArrayList<>();
        for (int at = 0; at < key.columns().size(); at++) {
            Site from = sitesOf(table).get(key.columns().get(at));
            Site to = sitesOf(key.target()).get(key.targetColumns().get(at));
            if (from == null || to == null) {
                return Optional.empty();
            }
            parts.add(Pairing.of(from, to));
        }
        return Optional.of(new Proposal(parts));
    }

    public List<Proposal> from(TableName table) {
        Map<Site, List<Pairing>> byKey = new LinkedHashMap<>();
        referring(table)
                .flatMap(this::pairings)
                .forEach(pairing -> byKey.computeIfAbsent(pairing.to(), unused -> new ArrayList<>())
                        .add(pairing));
        return byKey.keySet().stream()
                .map(key -> key.table().name())
                .distinct()
                .flatMap(target -> keys.getOrDefault(target, List.of()).stream())
                .flatMap(key -> key.size() == 1
                        ? byKey.getOrDefault(key.get(0), List.of()).stream()
                                .filter(pairing -> !pairing.from().equals(pairing.to()))
                                .map(pairing -> new Proposal(List.of(pairing)))
                        : compound(key, byKey))
                .toList();
    }

    private Stream<Pairing> pairings(Site column) {
        TableName table = column.table().name();
        KeyIndex.Leads far = everywhere.lookUp(column);
        KeyIndex home = bySchema.get(Naming.schemaOf(table));
        KeyIndex.Leads near = home == null ? far : home.lookUp(column);
        Set<Site> found = new LinkedHashSet<>();
        Stream.of(near.byValue(), near.byName(), far.byValue(), far.byName()).forEach(found::addAll);
        keyColumns(table).forEach(found::add);

        return found.stream()
                .filter(key -> Targets.areComparable(column.column(), key.column()))
                .filter(key -> {
                    boolean isNear = Naming.schemaOf(key.table().name()).equals(Naming.schemaOf(table));
                    return isPlausible(new Pairing(column, key, 1, 1), isNear ? near.isCommon() : far.isCommon());
                })
                .map(key -> Pairing.of(column, key))
                .filter(pairing -> pairing.inclusion() >= LEAST_SAMPLED_INCLUSION);
    }

    /** Values that lie in any key, and a table's own row numbers, are worth a look only where a name points the way. */
    private static boolean isPlausible(Pairing pairing, boolean isCommon) {
        Site column = pairing.from();
        if (!isCommon) {
            return !column.name().isBare()
                    || !column.isCounter()
                    || pairing.byTable() > 0
                    || !pairing.to().isNearlyUnique();
        }
        if (!pairing.to().isNearlyUnique()) {
            return pairing.nameAsPart() >= 0.5;
        }
        if (column.isCounter() && column.isOwnKey()) {
            return false;
        }
        return pairing.fitsRole() || pairing.name() >= (column.name().isReference() ? 0.55 : 0.7);
    }

    /** The best ways to give each part of a key a column of its own, among those that lie in that part. */
    private static Stream<Proposal> compound(List<Site> key, Map<Site, List<Pairing>> byKey) {
        List<List<Pairing>> ways = List.of(List.of());
        for (Site part : key) {
            List<Pairing> best = byKey.getOrDefault(part, List.of()).stream()
                    .sorted(Comparator.comparingDouble(pairing -> -fit(pairing)))
                    .limit(CHOICES_PER_PART)
                    .toList();
            ways = ways.stream()
                    .flatMap(chosen -> best.stream()
                            .filter(next -> chosen.stream()
                                    .noneMatch(taken -> taken.from().equals(next.from())))
                            .map(next -> Stream.concat(chosen.stream(), Stream.of(next))
                                    .toList()))
                    .limit(MOST_PAIRINGS)
                    .toList();
        }
        return ways.stream()
                .map(Proposal::new)
                .filter(proposal -> !key.containsAll(proposal.columns()))
                .sorted(Comparator.comparingDouble(proposal -> -proposal.mean(CandidateFinder::fit)))
                .limit(KEPT_PER_COMPOUND_KEY);
    }

    private static double fit(Pairing pairing) {
        return pairing.nameAsPart() + 2 * pairing.inclusion() + 0.5 * pairing.rarity();
    }
}
