package dev.weft.linkage.link;

import dev.weft.linkage.link.candidate.Proposal;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import java.util.List;

/** Columns that may refer to a key. The two lists pair up in order. */
record PossibleReference(TableProfile from, List<ColumnProfile> columns, TableProfile to, List<ColumnProfile> key) {

    static PossibleReference of(Proposal proposal) {
        return new PossibleReference(proposal.from(), proposal.fromColumns(), proposal.to(), proposal.toColumns());
    }

    Ends ends() {
        return new Ends(from.name(), names(columns), to.name(), names(key));
    }

    boolean isCompound() {
        return columns.size() > 1;
    }

    private static List<String> names(List<ColumnProfile> columns) {
        return columns.stream().map(ColumnProfile::name).toList();
    }
}
