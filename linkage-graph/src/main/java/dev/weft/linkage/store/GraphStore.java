package dev.weft.linkage.store;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import java.util.List;
import java.util.Optional;

/** The profiles and links as one finished profile run left them. Safe for many threads. */
public interface GraphStore {
    /** The profiled tables, in order of name. */
    List<TableName> tables();

    Optional<StoredProfile> profile(TableName table);

    List<Link> links();
}
