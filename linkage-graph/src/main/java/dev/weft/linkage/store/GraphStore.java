package dev.weft.linkage.store;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.TableProfile;
import java.util.List;
import java.util.Optional;

/** The profiles and links as one finished profile run left them. Safe for many threads. */
public interface GraphStore {
    /** The profiled tables, in order of name. */
    List<TableName> tables();

    Optional<StoredProfile> profile(TableName table);

    /** The profile of a table that is known to be among the {@link #tables()}. */
    default TableProfile profiled(TableName table) {
        return profile(table).orElseThrow().profile();
    }

    /** The links by which tables can be joined, best first. They are few, and are read once. */
    List<Link> joins();

    /** Those of the {@link #joins()} that leave or reach a table. */
    List<Link> joins(TableName table);

    /** A table's links of all kinds, in and out: its joins, then the others by kind and best first. */
    List<Link> links(TableName table);

    /** Every link: the joins, then the others table by table. They can be a million, and each call reads them. */
    List<Link> links();
}
