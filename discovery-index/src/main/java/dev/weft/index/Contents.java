package dev.weft.index;

import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Map;

/**
 * What an index holds.
 *
 * @param id differs in each commit
 * @param origins for each source, a digest of the settings under which it was profiled
 * @param unfinished the tables that may lack links because some table could not be read
 * @param likeness the settings under which the similarity links were found, or "" if they are out of date
 * @param changed in a checkpoint, the tables that were written or removed since the last published commit
 * @param attempts in a checkpoint, those that were under way, whose documents must go
 */
record Contents(
        String id,
        Map<String, String> origins,
        List<TableName> tables,
        List<TableName> unfinished,
        Deferred deferred,
        String likeness,
        List<TableName> changed,
        List<String> attempts) {
    static final Contents EMPTY =
            new Contents("", Map.of(), List.of(), List.of(), Deferred.NONE, "", List.of(), List.of());
}
