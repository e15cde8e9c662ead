package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.Column;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * What a detector says of a cell, as expressions over rows that have a {@link Subject}'s key and occurrence.
 *
 * @param column the column's name
 * @param value the cell as text
 * @param error the chance that the cell is wrong
 * @param suggestion a better value as text, or NULL
 */
public record Finding(RexNode column, RexNode value, RexNode error, RexNode why, RexNode suggestion) {
    public static final String KEY = "key";
    public static final String OCCURRENCE = "occurrence";
    public static final String COLUMN = "column";
    public static final String VALUE = "value";
    public static final String ERROR = "p_error";
    public static final String WHY = "why";
    public static final String SUGGESTION = "suggestion";
    public static final String CONFIDENCE = "confidence";

    static final RexNode NO_SUGGESTION = Literals.of(null, DataType.TEXT);

    /** One finding for each row on top of the builder. */
    RelNode forEachRow(RelBuilder b) {
        return b.project(
                        List.of(b.field(KEY), b.field(OCCURRENCE), column, value, error, why, suggestion),
                        List.of(KEY, OCCURRENCE, COLUMN, VALUE, ERROR, WHY, SUGGESTION),
                        true)
                .build();
    }

    /** Joins words and expressions into a reason. */
    static RexNode sentence(Object... parts) {
        return Arrays.stream(parts)
                .map(part -> part instanceof RexNode node
                        ? Expressions.cast(node, DataType.TEXT)
                        : Literals.text(part.toString()))
                .reduce((left, right) -> Expressions.call("||", left, right))
                .orElseThrow();
    }

    static RexNode number(double value) {
        return Literals.of(value, DataType.DOUBLE);
    }

    /** A value that is not what nearly all of its column is, such as "number". */
    static Finding misfit(Column column, RexNode value, double error, String expected) {
        String why = "not a " + expected + ", unlike nearly all of its column";
        return new Finding(Literals.text(column.name()), value, number(error), Literals.text(why), NO_SUGGESTION);
    }
}
