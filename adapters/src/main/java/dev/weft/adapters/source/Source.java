package dev.weft.adapters.source;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;

/**
 * One store that a user added. It only reads, is safe for many threads, and connects on first use. It shows only what
 * its {@link Selection} lets through. Every failure is a {@code WeftException} that names the source.
 * Cancelling a call ends its wait for a connection, and its work in the store.
 */
public interface Source extends AutoCloseable {
    /** Connects and logs in, or fails with the reason. */
    void check();

    /** Lists the tables without reading them, so that one broken table does not hide the rest. */
    List<TableName> tables(Cancellation cancellation);

    /** What a user should know of the last list of {@link #tables}, such as what it leaves out. */
    default List<String> notes() {
        return List.of();
    }

    /** The name under which the default schema can also be written, such as {@code public}, or "". */
    default String defaultSchema() {
        return "";
    }

    /** Whether a column's type is the store's own, which no value can break, and not one inferred from its values. */
    default boolean declaresTypes() {
        return false;
    }

    /** The columns and keys of one of the {@link #tables}. */
    TableSchema describe(TableName table, Cancellation cancellation);

    /** The store's guess at the number of different values in each column that it has one for. */
    default Map<String, Double> distinctValues(TableSchema table, Cancellation cancellation) {
        return Map.of();
    }

    /** The table's state now, from whatever is cheap to ask. */
    TableVersion version(TableName table, Cancellation cancellation);

    /**
     * Offers a plan whose leaves all scan this source's tables. Its meaning is PostgreSQL's, with code-point text
     * order. A scan, and a choice of a scan's columns, are always answered exactly. The planner offers many plans
     * and runs few, so this does not talk to the store.
     */
    Pushdown push(RelNode plan);

    /** Lets the calls under way finish, as the source may be replaced while a query reads it. */
    @Override
    void close();
}
