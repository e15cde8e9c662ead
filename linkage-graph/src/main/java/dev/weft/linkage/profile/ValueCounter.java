package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.linkage.semantic.SemanticType;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Counts the values of a table. Columns are given by their places. */
sealed interface ValueCounter permits SmallTable, LargeTable, ClusterTable {
    long rows();

    /** How many columns should be tallied at a time. */
    int columnsAtOnce();

    /** Tallies the columns from one place up to another, and hands their values to the sink. */
    List<ColumnTally> tally(int from, int to, ValueSink sink);

    /** Each distinct value of a column, with its number of rows. */
    void forEachValue(int column, ObjLongConsumer<String> action);

    /** Sums up the normal forms that some columns have under their types. */
    Map<Integer, Typing> forms(Map<Integer, SemanticType> types);

    /** The candidates that differ in every row, in their order. Their columns are never NULL. */
    Stream<ImmutableBitSet> keysAmong(List<ImmutableBitSet> candidates);

    /** A value as a profile knows it. */
    static RexNode asText(RexNode value, DataType type) {
        return type.kind() == DataType.Kind.BYTES
                ? Expressions.call("fingerprint", value)
                : Expressions.cast(value, DataType.TEXT);
    }

    /** A value as {@link #read} leaves its text. */
    static RexNode asRead(RexNode value, DataType type) {
        RexNode text = asText(value, type);
        return type.equals(DataType.REAL) || type.equals(DataType.DOUBLE)
                ? Expressions.call("regexp_replace", text, Literals.text("^-0$"), Literals.text("0"))
                : text;
    }

    /** The two zeros of a floating-point type are one value. */
    static String read(String text, DataType type) {
        return type.isNumber() && text.equals("-0") ? "0" : text;
    }
}
