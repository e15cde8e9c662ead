package dev.weft.mediator.workspace;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source as {@code weft.yaml} spells it, before {@code ${ENV}} references and relative paths are resolved.
 *
 * @param password an {@code ${ENV}} reference
 * @param keys the columns that identify a row, by {@code table} or {@code schema.table}
 */
public record SourceEntry(
        String name,
        String location,
        @Nullable String password,
        List<String> include,
        List<String> exclude,
        Map<String, Object> options,
        Map<String, List<String>> keys) {}
