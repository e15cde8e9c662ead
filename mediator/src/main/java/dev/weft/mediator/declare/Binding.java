package dev.weft.mediator.declare;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.layer.Layered;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Looks up the names of one declaration, as the query that reads it sees them. */
public interface Binding {
    /** The declaration's name. */
    String name();

    PlanRunner runner();

    Learning learning();

    /** The source's table that a name means. It fails for anything else. */
    TableName table(Phrase name);

    /**
     * The rows of a table, a view, a part of another declaration or a query in parentheses. A source's table has its
     * corrections and rules, and {@code Keyed} knows it. A rule sees its own table with only the earlier rules.
     */
    RelNode rows(Phrase relation);

    /** The other declaration that a name means, with its own binding, if it is one. */
    Optional<Map.Entry<Declaration, Binding>> declaration(Phrase name);

    /** The rows of a source's table, as {@link #rows} gives them. */
    RelNode rows(TableName table);

    /** Those rows under one more layer, and without the repairs of {@code WITH CLEANING}. */
    Layered under(TableName table, Layer last);

    /**
     * An expression on one row of each of some relations, whose fields follow each other in this order. Aggregates and
     * windows are refused, but for those inside sub-queries.
     *
     * @param relations the fields of each, by the name that it goes by
     */
    RexNode expression(Phrase expression, List<Map.Entry<String, RelDataType>> relations);

    /**
     * An expression with {@code SAME} and {@code MEMBER_OF} written out for its columns' types.
     *
     * @param rows the relations that it reads. Without them, a call whose type depends on its columns must name it.
     */
    RexNode typed(RexNode expression, List<RelNode> rows);

    /** What the rows of a source's table are known by. It is pinned at first use. */
    RowKey key(TableName table);

    /** The cells of a table that the user answered, with their rows named by a key. */
    List<CellAnswer> answers(TableName table, RowKey key);

    /** The foreign keys into and out of a table: those that the last profile found or saw declared, and those that a user added. */
    List<Link> foreignKeys(TableName table);
}
