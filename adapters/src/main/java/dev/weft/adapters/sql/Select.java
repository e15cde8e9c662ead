package dev.weft.adapters.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One {@code SELECT} while it is put together.
 *
 * @param from its {@code FROM} clause, or ""
 * @param joined whether that clause is a join
 * @param tail the clauses after {@code WHERE}
 */
record Select(Stage stage, List<String> columns, String from, boolean joined, List<String> where, String tail) {
    /** How far the statement has come, which decides what can still be added to it. */
    enum Stage {
        /** Columns of tables, perhaps joined and filtered. Anything can be added. */
        OPEN,
        /** Sorted or limited. Columns can still be left out. */
        ORDERED,
        /** Has computed or aggregated columns. */
        CLOSED
    }

    static Select of(String from, List<String> columns) {
        return new Select(Stage.OPEN, columns, from, false, List.of(), "");
    }

    /** The columns of a sub-query with this alias. */
    static List<String> columnsOf(String alias, int count) {
        return IntStream.range(0, count).mapToObj(i -> alias + ".c" + i).toList();
    }

    /** An alias, with the names of its columns in parentheses. */
    static String declared(String alias, int count) {
        return alias + "(" + String.join(", ", columnsOf(alias, count)).replace(alias + ".", "") + ")";
    }

    Select with(Stage reached, List<String> newColumns, String newTail) {
        return new Select(reached, newColumns, from, joined, where, newTail);
    }

    Select where(List<String> conditions) {
        List<String> all = new ArrayList<>(where);
        all.addAll(conditions);
        return new Select(stage, columns, from, joined, all, tail);
    }

    /** The {@code FROM} clause as the right side of a join. */
    String fromAsOperand() {
        return joined ? "(" + from + ")" : from;
    }

    String sql() {
        List<String> items = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i) + " AS c" + i)
                .toList();
        return "SELECT " + (items.isEmpty() ? "1" : String.join(", ", items))
                + (from.isEmpty() ? "" : " FROM " + from)
                + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where))
                + tail;
    }
}
