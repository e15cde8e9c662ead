package dev.weft.cleaning.detect;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import java.util.List;
import java.util.stream.Stream;

/** The other tables that a table's cells are checked against. */
public record Related(List<Reference> references, List<Counterpart> counterparts) {
    /**
     * A foreign key, declared or discovered.
     *
     * @param confidence the chance that it is one
     * @param byNormalForm whether its one column may spell the key in any way that its semantic type knows
     */
    public record Reference(ForeignKey key, double confidence, boolean byNormalForm) {}

    /**
     * A table that may describe the same things.
     *
     * @param key the columns by which a row finds its like
     * @param columns those that may state the same facts, paired in order with {@code targetColumns}
     */
    public record Counterpart(ForeignKey key, List<String> columns, List<String> targetColumns) {}

    public List<TableName> tables() {
        return Stream.concat(
                        references.stream().map(Reference::key),
                        counterparts.stream().map(Counterpart::key))
                .map(ForeignKey::target)
                .distinct()
                .toList();
    }
}
