package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/**
 * Writes a source cell as one text, so that cells of any table can share an array, and reads it again. The text has a
 * digit for the cell's {@link CellPart}, a number for its column, the length of its row's key, that key, and, unless the
 * cell is NULL, {@code =} and its value.
 */
final class Mentions {
    private static final List<CellPart> PARTS = List.of(CellPart.values());
    private static final int DIGITS = 7;
    private static final int KEY_START = 2 + 2 * DIGITS;

    private final List<ColumnName> columns = new ArrayList<>();

    /** The columns that have been written so far. */
    List<ColumnName> columns() {
        return List.copyOf(columns);
    }

    RexNode write(CellPart part, ColumnName column, RexNode key, RexNode value) {
        if (!columns.contains(column)) {
            columns.add(column);
        }
        String number = String.format(Locale.ROOT, "%0" + DIGITS + "d", columns.indexOf(column) + 1);
        RexNode length = asText(call("length", key));
        return Stream.of(
                        text(PARTS.indexOf(part) + number),
                        call("lpad", length, integer(DIGITS), text("0")),
                        key,
                        call("coalesce", call("||", text("="), value), text("")))
                .reduce((left, right) -> call("||", left, right))
                .orElseThrow();
    }

    /** A row's key as it prints, from its parts. Those of a table with no key are a fingerprint and perhaps a number. */
    static RexNode row(boolean keyless, List<RexNode> parts) {
        return keyless && parts.size() > 1 ? RowKey.withOccurrence(parts.get(0), parts.get(1)) : RowKey.written(parts);
    }

    /** The mention as it would be for any part, so that equal cells are equal texts. */
    static RexNode withoutPart(RexNode mention) {
        return call("||", text("0"), call("substr", mention, integer(2)));
    }

    static RexNode partName(RexNode mention) {
        List<RexNode> names = PARTS.stream()
                .map(part -> text(part.name().toLowerCase(Locale.ROOT)))
                .toList();
        return call("element", call("array", names), call("+", number(mention, 1, 1), integer(1)));
    }

    /** Something that is known of each column, for the one that is mentioned. */
    RexNode ofColumn(RexNode mention, Function<ColumnName, RexNode> fact) {
        return call("element", call("array", columns.stream().map(fact).toList()), number(mention, 2, DIGITS));
    }

    static RexNode key(RexNode mention) {
        return call("substr", mention, integer(KEY_START), keyLength(mention));
    }

    static RexNode value(RexNode mention) {
        RexNode mark = call("+", keyLength(mention), integer(KEY_START));
        return call(
                "case",
                call(">=", call("length", mention), mark),
                call("substr", mention, call("+", mark, integer(1))),
                NO_TEXT);
    }

    private static RexNode keyLength(RexNode mention) {
        return number(mention, 2 + DIGITS, DIGITS);
    }

    private static RexNode number(RexNode mention, int start, int digits) {
        return Expressions.cast(call("substr", mention, integer(start), integer(digits)), DataType.INTEGER);
    }
}
