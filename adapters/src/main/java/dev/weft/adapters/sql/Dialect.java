package dev.weft.adapters.sql;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * How one database says things. Each method throws {@link Untranslatable} unless the database would give exactly
 * Weft's answer. SQL that is passed in or returned can stand as an operand without parentheses around it.
 */
public interface Dialect {
    /** A leaf of the plan as an item of {@code FROM}, with this alias. */
    Relation relation(RelNode leaf, String alias);

    /** A constant of the class that {@code DataType.Kind} names. */
    String literal(@Nullable Object value, RelDataType type);

    /** A conversion. One from a quotient to a quotient rounds it to 15 significant digits. */
    String cast(String operand, RelDataType from, RelDataType to, boolean orNull);

    /** The operators, functions and aggregates that the database has. Logic and {@code CASE} need no entry. */
    Templates templates();

    /** A call of anything in {@link #templates}. */
    default String call(RexCall call, List<String> operands) {
        return templates().call(call, operands);
    }

    /** A {@link #call} whose result is used as a value, and is not simply a condition of {@code WHERE} or {@code ON}. */
    default String value(RexCall call, List<String> operands) {
        return call(call, operands);
    }

    /** A call with the same meaning, in a form that suits the database. It is asked before the operands are written. */
    default RexCall restated(RexCall call) {
        return call;
    }

    /** A value, written so that it sorts in Weft's order. */
    default String ordered(String value, RelDataType type) {
        return value;
    }

    /** The least or greatest of some {@link #ordered} values, written so that it can meet any other value again. */
    default String unordered(String value, RelDataType type) {
        return value;
    }

    /** {@code IN} on a sub-query, which may use values of the outer query. */
    default String among(String tested, String query, boolean correlated) {
        return "(" + tested + " IN " + query + ")";
    }

    /** Refuses a node that the database cannot run, though it could be written. */
    default void check(RelNode node) {}

    /** A node with the same meaning, in a form that suits the database. It is asked before {@link #check}. */
    default RelNode restated(RelNode node) {
        return node;
    }

    /** {@code IS TRUE}, {@code IS FALSE} or the negation of either. */
    default String truthTest(String operand, SqlKind test) {
        return "(" + operand + " " + test.name().replace('_', ' ') + ")";
    }

    /** What {@code ORDER BY} is given for one {@link #ordered} value. */
    default String sortKey(String value, boolean descending, boolean nullsFirst) {
        return value + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }

    /** Whether aggregates take {@code FILTER}. If not, each one in {@link #templates} must pass over NULL. */
    default boolean hasFilterClause() {
        return true;
    }

    /** The clauses that cut rows off, with a space before them. */
    default String limit(@Nullable Object fetch, @Nullable Object offset) {
        return (fetch == null ? "" : " LIMIT " + fetch) + (offset == null ? "" : " OFFSET " + offset);
    }

    /** Whether {@code UNNEST} stands in {@code FROM}, and not among the columns. */
    default boolean unnestsInFrom() {
        return false;
    }

    /** Whether a table's condition may move to the {@code ON} of its join. */
    default boolean allowsInJoin(String condition) {
        return true;
    }

    /** Whether there is {@code SEMI JOIN} and {@code ANTI JOIN}. Without them {@code EXISTS} is used. */
    default boolean hasSemiJoins() {
        return false;
    }

    /** A name in double quotes. */
    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A text in single quotes, as standard SQL writes it. A store that reads backslashes in it needs more. */
    static String quoteText(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** An item of {@code FROM}, and the expression for each field. Each of these is NULL when its column is. */
    record Relation(String from, List<String> columns) {
        /** A table or a query in parentheses, whose columns are c0, c1 and so on. */
        public static Relation numbered(String rows, String alias, int columns) {
            return new Relation(rows + " AS " + alias, Select.columnsOf(alias, columns));
        }
    }
}
