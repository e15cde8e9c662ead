package dev.weft.mediator.sql.syntax;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;

/**
 * A query's syntax tree, and the places in it that hold names.
 *
 * @param columns every reference to a column
 * @param columnAliases every name that the query gives to a column
 * @param tableAliases every name that a table goes by
 * @param laterals the sub-queries in {@code FROM} that may refer to the tables before them
 * @param cleaning the least confidence of the repairs that {@code WITH CLEANING} asks for
 * @param unsteady what it uses that changes by itself
 */
public record ParsedQuery(
        String text,
        SqlNode root,
        List<TableReference> tables,
        List<SqlIdentifier> columns,
        List<SqlIdentifier> columnAliases,
        List<SqlIdentifier> tableAliases,
        Set<SqlSelect> laterals,
        List<RecursiveTable> recursions,
        OptionalDouble cleaning,
        Set<Unsteady> unsteady) {
    /** What makes a query give other rows from the same tables. */
    public enum Unsteady {
        DATE,
        TIME,
        RANDOM
    }

    /**
     * An item of {@code WITH} that reads itself.
     *
     * @param union its first part and its step
     * @param previous the query that stands for the previous round where the step reads it
     */
    public record RecursiveTable(SqlCall union, SqlSelect previous) {}

    /**
     * A table or view in a {@code FROM} clause.
     *
     * @param alias the name that it goes by, which is its own last part unless {@code renamed}
     * @param clause the same number for the tables of one clause
     */
    public record TableReference(SqlIdentifier name, SqlIdentifier alias, boolean renamed, int clause) {}

    /** A bare name in {@code GROUP BY}. It means an input column if there is one, and else the item of that name. */
    public static final class ColumnOrItem extends SqlIdentifier {
        private final SqlNode item;

        ColumnOrItem(Token name, SqlNode item) {
            super(List.of(name.text()), null, name.position(), List.of(name.position()));
            this.item = item;
        }

        public SqlNode item() {
            return item;
        }
    }
}
