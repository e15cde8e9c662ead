package dev.weft.mediator.discovery;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.store.GraphStore;
import java.util.Set;

/** Tests tables and columns against the sources and types that the user keeps to. Of either, none keeps all. */
public record Restriction(GraphStore graph, Set<String> sources, Set<String> types) {
    public Restriction(GraphStore graph, Inquiry inquiry) {
        this(graph, inquiry.sources(), inquiry.types());
    }

    boolean keepsAll() {
        return sources.isEmpty() && types.isEmpty();
    }

    /** A table is of a type if one of its columns is. */
    boolean keeps(TableName table) {
        return isInSources(table)
                && (types.isEmpty() || graph.profiled(table).columns().stream().anyMatch(this::isOfType));
    }

    public boolean keeps(TableName table, String column) {
        return isInSources(table)
                && (types.isEmpty()
                        || graph.profiled(table)
                                .column(column)
                                .filter(this::isOfType)
                                .isPresent());
    }

    private boolean isInSources(TableName table) {
        return sources.isEmpty() || sources.contains(table.source());
    }

    private boolean isOfType(ColumnProfile column) {
        return types.contains(column.semanticType());
    }
}
