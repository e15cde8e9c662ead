package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.columns;
import static dev.weft.cleaning.scrub.RuleFormulas.over;
import static dev.weft.cleaning.scrub.RuleFormulas.where;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COUNT;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The row of each group that is taken to be right: the one at a place in an order, or the last if there are fewer.
 *
 * @param place from 1
 * @param key decides what the order leaves open
 */
public record Retained(int place, List<Order> order, Supplier<RowKey> key) {
    /** NULL comes last either way. */
    public record Order(RexNode term, boolean descending) {}

    ImmutableBitSet reads() {
        return ImmutableBitSet.union(
                order.stream().map(by -> columns(by.term())).toList());
    }

    /** Whether a row is the one, among the rows of its group that take part. */
    RexNode among(Cells rows, List<RexNode> group, RexNode takesPart) {
        RelBuilder b = rows.builder();
        RowKey names = key.get();
        List<RexNode> sorted = new ArrayList<>();
        for (Order by : order) {
            RexNode term = where(takesPart, rows.over(by.term()));
            sorted.add(b.nullsLast(by.descending() ? b.desc(term) : term));
        }
        for (RexNode part : rows.parts(names)) {
            Types.asMostly(part.getType())
                    .ifPresent(mostly -> sorted.add(b.nullsLast(Expressions.tryCast(part, DataType.DOUBLE))));
            sorted.add(b.nullsLast(
                    Types.of(part.getType()).kind() == Kind.JSON
                            ? asText(part)
                            : Expressions.cast(part, Types.of(part.getType()))));
        }
        if (names.isFingerprint()) {
            sorted.add(rows.occurrence(names));
        }
        List<RexNode> partition =
                Stream.concat(group.stream(), Stream.of(takesPart)).toList();
        RexNode number = Windows.rowNumber(b, partition, sorted);
        RexNode wanted =
                place == 1 ? Literals.integer(1) : call("least", Literals.integer(place), over(rows, partition, COUNT));
        return rows.condition(and(takesPart, call("=", number, wanted)));
    }
}
