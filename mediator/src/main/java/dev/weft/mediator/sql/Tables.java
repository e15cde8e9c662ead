package dev.weft.mediator.sql;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.score.CellScores;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.semantic.ColumnTypes;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** What a binder needs to know of the sources' tables. */
public interface Tables {
    /** A table's rows under its corrections, and then under further layers. */
    RelNode scan(TableName table, List<Layer> further);

    /** Whether the user's corrections and rules are left out. */
    boolean isRaw();

    Corrections corrections(TableName table);

    CellScores scores(TableName table);

    RowKey key(TableName table);

    List<Link> foreignKeys(TableName table);

    ColumnTypes types();

    /** A plan with its measures, typed comparisons and scores as plain algebra. */
    RelNode writtenOut(RelNode plan);

    Learning learning();
}
