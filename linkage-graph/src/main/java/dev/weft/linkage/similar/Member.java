package dev.weft.linkage.similar;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import java.util.List;

/** A profiled column, as one of a group. */
record Member(TableName table, ColumnProfile column) {
    ColumnName name() {
        return new ColumnName(table, column.name());
    }

    Link linkTo(Member other, LinkKind kind, double score, String why) {
        return Link.similarity(
                kind, table, List.of(column.name()), other.table, List.of(other.column.name()), score, why);
    }
}
