package dev.weft.cleaning.score;

import dev.weft.cleaning.key.RowKey;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** What a table's rules say of its cells. Scores are worked out beneath the rules, and read together with this. */
public interface Marks {
    /** The columns in which a rule may repair or flag a cell. */
    List<String> columns();

    /**
     * A column's repaired and flagged cells: the row's written key and occurrence, the value after the rules as text, the
     * chance that it is wrong, the reason, whether a rule changed it, and the stored value.
     */
    RelNode of(String column, RowKey key);

    /** The written key and occurrence of each row that is left, if a rule may remove some. */
    Optional<RelNode> remaining(RowKey key);
}
