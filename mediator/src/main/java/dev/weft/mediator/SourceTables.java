package dev.weft.mediator;

import dev.weft.adapters.data.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A source and its tables, in the order of their names.
 *
 * @param problem why it did not answer, if it was asked
 */
public record SourceTables(String name, boolean isProfiled, List<TableName> tables, Optional<String> problem) {
    public SourceTables {
        tables = tables.stream()
                .sorted(Comparator.comparing(TableName::local, String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    SourceTables having(List<TableName> listed) {
        return new SourceTables(name, isProfiled, listed, Optional.empty());
    }

    SourceTables failing(String why) {
        return new SourceTables(name, isProfiled, tables, Optional.of(why));
    }
}
