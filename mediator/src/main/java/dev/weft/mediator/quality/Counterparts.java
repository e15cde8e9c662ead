package dev.weft.mediator.quality;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.cleaning.detect.Related.Counterpart;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Picks the tables that may describe the same things as a given one: those that it is linked to one to one, and those
 * of similar structure with which it shares a key. It goes by profiles alone; scoring checks that the columns agree.
 */
final class Counterparts {
    /** Enough for a majority, and each is one more join. */
    private static final int MOST = 3;

    private static final double NEARLY_UNIQUE = 0.95;
    private static final double LEAST_SHARED = 0.1;

    private final Function<TableName, Optional<TableProfile>> profiles;

    Counterparts(Function<TableName, Optional<TableProfile>> profiles) {
        this.profiles = profiles;
    }

    List<Counterpart> of(TableName table, List<Link> links) {
        Map<TableName, Counterpart> found = new LinkedHashMap<>();
        Supplier<Optional<TableProfile>> own = Suppliers.memoize(() -> profiles.apply(table));
        for (Link link : links) {
            boolean leaves = link.fromTable().equals(table);
            TableName target = leaves ? link.toTable() : link.fromTable();
            if (found.size() < MOST && mayPair(link) && !target.equals(table) && !found.containsKey(target)) {
                List<String> columns = leaves ? link.fromColumns() : link.toColumns();
                List<String> others = leaves ? link.toColumns() : link.fromColumns();
                own.get()
                        .flatMap(first -> profiles.apply(target)
                                .flatMap(second -> new Sides(first, second).pair(link.kind(), columns, others)))
                        .ifPresent(it -> found.put(target, it));
            }
        }
        return List.copyOf(found.values());
    }

    private static boolean mayPair(Link link) {
        return link.kind() == LinkKind.SIMILAR_STRUCTURE
                || link.kind() == LinkKind.SUBSUMES
                || ((link.kind() == LinkKind.FOREIGN_KEY || link.kind() == LinkKind.INCLUSION)
                        && (double) link.overlap().values()
                                >= NEARLY_UNIQUE * (double) link.overlap().rows());
    }

    private record Sides(TableProfile own, TableProfile other) {
        Optional<Counterpart> pair(LinkKind kind, List<String> columns, List<String> others) {
            Map<String, String> pairs = new LinkedHashMap<>();
            for (int at = 0; at < Math.min(columns.size(), others.size()); at++) {
                pairs.put(columns.get(at), others.get(at));
            }
            Optional<ForeignKey> key = kind.joins()
                    ? Optional.of(new ForeignKey(columns, other.name(), others))
                    : pairs.entrySet().stream()
                            .filter(it -> isKey(own, it.getKey())
                                    && isKey(other, it.getValue())
                                    && share(it.getKey(), it.getValue()))
                            .findFirst()
                            .map(it -> new ForeignKey(List.of(it.getKey()), other.name(), List.of(it.getValue())));
            if (key.isEmpty()) {
                return Optional.empty();
            }
            Map<List<String>, String> byWords = new HashMap<>();
            other.columns().forEach(it -> byWords.putIfAbsent(Names.words(it.name()), it.name()));
            own.columns().forEach(it -> pairs.computeIfAbsent(it.name(), name -> byWords.get(Names.words(name))));
            pairs.entrySet()
                    .removeIf(it -> key.get().columns().contains(it.getKey()) || !share(it.getKey(), it.getValue()));
            return pairs.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Counterpart(key.get(), List.copyOf(pairs.keySet()), List.copyOf(pairs.values())));
        }

        /** Measurements are unique by accident. */
        private static boolean isKey(TableProfile table, String name) {
            return table.column(name)
                    .filter(it -> it.role() != Role.NUMBER && it.role() != Role.TIME)
                    .filter(it -> (double) it.distinct() >= NEARLY_UNIQUE * (double) table.rows())
                    .isPresent();
        }

        /** Whether a fair part of one column's values occurs in the other. */
        private boolean share(String column, String otherColumn) {
            Optional<SetSketch> first = own.column(column).map(ColumnProfile::sketch);
            Optional<SetSketch> second = other.column(otherColumn).map(ColumnProfile::sketch);
            return first.isPresent()
                    && second.isPresent()
                    && (liesIn(first.get(), second.get()) || liesIn(second.get(), first.get()));
        }

        private static boolean liesIn(SetSketch part, SetSketch whole) {
            int tried = 0;
            int found = 0;
            for (; tried < part.size() && part.hashAt(tried) <= whole.limit(); tried++) {
                found += whole.rowsOf(part.hashAt(tried)) > 0 ? 1 : 0;
            }
            return found > LEAST_SHARED * tried;
        }
    }
}
