package dev.weft.mediator.discovery;

import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks the links that best tell how a table is related to others. */
public final class RelatedTables {
    private RelatedTables() {}

    /** Every foreign key and typed link, its own first, and then the best link to each other table, unless only names are alike. */
    public static List<Link> of(Inquiry inquiry, TableName table) {
        try (IndexSnapshot index = inquiry.open()) {
            Set<TableName> met = new HashSet<>(Set.of(table));
            List<Link> links =
                    new ArrayList<>(inquiry.graph(index, List.of(table), 1).links(table));
            links.sort(Comparator.comparing((Link link) -> !isJoin(link))
                    .thenComparing(Link::kind)
                    .thenComparing(link -> isJoin(link) && !link.fromTable().equals(table))
                    .thenComparing(Link::score, Comparator.reverseOrder()));
            List<Link> kept = new ArrayList<>();
            for (Link link : links) {
                TableName other = link.otherEnd(table);
                if (link.kind() != LinkKind.SIMILAR_NAME && (met.add(other) || isJoin(link))) {
                    kept.add(link);
                }
            }
            return kept;
        }
    }

    private static boolean isJoin(Link link) {
        return link.kind() == LinkKind.FOREIGN_KEY || link.kind().isTyped();
    }
}
