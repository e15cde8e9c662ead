package dev.weft.index;

import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Map;

/**
 * What an index holds.
 *
 * @param origins for each source, a digest of the settings under which it was profiled
 * @param unfinished the tables whose links are still to be found
 */
record Contents(Map<String, String> origins, List<TableName> tables, List<TableName> unfinished) {
    static final Contents EMPTY = new Contents(Map.of(), List.of(), List.of());
}
