package dev.weft.mediator.declare.match;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.match.Match;
import dev.weft.mediator.declare.Binding;
import java.util.List;
import java.util.Optional;

/** A declaration that puts rows into clusters, which a fusion can merge. */
public interface Matching {
    /** Its inputs with their row ids, its clusters, and the columns that are equal throughout a cluster. */
    Match match(Binding binding);

    /** For each input, the name that it goes by. */
    List<String> aliases(Binding binding);

    /** For each input, the source's table that it is, if it is one. */
    List<Optional<TableName>> tables(Binding binding);

    /** For each input, what its rows are known by. */
    List<RowKey> keys(Binding binding);
}
