package dev.weft.linkage.link;

import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Set;

/** Where a link or a candidate leads from and to, by names alone, which are cheap to hash. */
record Ends(TableName from, List<String> columns, TableName to, List<String> key) {
    static Ends of(Link link) {
        return new Ends(link.fromTable(), link.fromColumns(), link.toTable(), link.toColumns());
    }

    Ends reversed() {
        return new Ends(to, key, from, columns);
    }

    boolean touchAny(Set<TableName> tables) {
        return tables.contains(from) || tables.contains(to);
    }

    /** A link between these ends that no store declares. */
    Link link(LinkKind kind, double score, Overlap overlap, String why) {
        return new Link(kind, from, columns, to, key, false, score, overlap, why);
    }
}
