package dev.weft.adapters.mysql;

import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Keeps indexes usable. No index serves a column that is read through an expression, so a condition on one gets a
 * looser twin on the bare column: {@code name = 'Ann' AND <bytes of name> = <bytes of 'Ann'>}. The pair may be false
 * where the exact one is NULL, which only a whole condition of {@code WHERE} or {@code ON} can bear.
 */
final class Seeks {
    /** By the SQL that reads them. */
    private final Map<String, Named> columns = new HashMap<>();

    private record Named(StoredColumn stored, String bare) {}

    void note(StoredColumn column, String alias) {
        columns.put(column.read(alias), new Named(column, column.bare(alias)));
    }

    /** The exact condition, with its twin if it has one. */
    String widened(RexCall call, List<String> operands, String exact) {
        boolean equates = call.isA(SqlKind.EQUALS) || Function.is(call, Comparisons.IN);
        if (!equates && !call.isA(SqlKind.ORDER_COMPARISON)) {
            return exact;
        }
        List<String> loose =
                equates && Types.of(call.getOperands().get(0).getType()).kind() == Kind.TEXT
                        ? collated(call, operands)
                        : operands.stream().map(this::bare).toList();
        return loose.equals(operands) ? exact : "(" + MySqlDialect.TEMPLATES.call(call, loose) + " AND " + exact + ")";
    }

    private String bare(String operand) {
        Named column = columns.get(operand);
        return column != null && column.stored().comparesBare() ? column.bare() : operand;
    }

    /** The operands in the collation of a column among them, or as they are if any cannot be said in it. */
    private List<String> collated(RexCall call, List<String> operands) {
        Optional<StoredColumn> key = operands.stream()
                .limit(2)
                .map(columns::get)
                .filter(Objects::nonNull)
                .map(Named::stored)
                .findFirst();
        List<String> loose = new ArrayList<>();
        for (int i = 0; key.isPresent() && i < operands.size(); i++) {
            Named column = columns.get(operands.get(i));
            RexNode operand = call.getOperands().get(i);
            if (column != null && column.stored().collatesWith(key.get())) {
                loose.add(column.bare());
            } else if (Literals.valueIfConstant(operand) instanceof String text
                    && key.get().canSeek(text)) {
                loose.add(Quoting.text(text));
            }
        }
        return loose.size() == operands.size() ? loose : operands;
    }
}
