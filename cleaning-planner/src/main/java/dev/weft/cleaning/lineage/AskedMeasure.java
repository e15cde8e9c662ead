package dev.weft.cleaning.lineage;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * A measure, and what it is asked about.
 *
 * @param <T> the number of a column, or an expression
 */
record AskedMeasure<T>(Measure measure, Map<T, CellPart> about) {
    AskedMeasure {
        // A row's identity does not depend on what is read in it.
        about = measure == Measure.IDENTITY ? Map.of() : about;
    }

    static <T> AskedMeasure<T> of(Measure measure, Collection<? extends T> values) {
        return new AskedMeasure<T>(measure, Map.of()).and(values, CellPart.VALUE);
    }

    AskedMeasure<T> and(Collection<? extends T> more, CellPart part) {
        Map<T, CellPart> wider = new LinkedHashMap<>(about);
        more.forEach(each -> wider.merge(each, part, CellPart::first));
        return new AskedMeasure<>(measure, wider);
    }

    /** The same question in other terms, each of which takes the part of what it stands for. */
    <U> AskedMeasure<U> restated(Function<T, ? extends Collection<? extends U>> terms) {
        Map<U, CellPart> others = new LinkedHashMap<>();
        about.forEach((each, part) -> terms.apply(each).forEach(term -> others.merge(term, part, CellPart::first)));
        return new AskedMeasure<>(measure, others);
    }

    /** Adds a condition on the rows that the question is about. */
    static AskedMeasure<RexNode> given(AskedMeasure<RexNode> question, RexNode condition, RelNode rows) {
        AskedMeasure<RexNode> wider = question;
        for (RexNode each : RelOptUtil.conjunctions(condition)) {
            wider = wider.and(List.of(each), CellPart.of(each, rows));
        }
        return wider;
    }

    static AskedMeasure<Integer> inColumns(AskedMeasure<RexNode> question) {
        return question.restated(expression -> Reads.of(List.of(expression)).asList());
    }

    /** What the question asks of the columns in a range, numbered from its start. */
    static AskedMeasure<Integer> within(AskedMeasure<Integer> question, int from, int to) {
        return question.restated(column -> column >= from && column < to ? List.of(column - from) : List.of());
    }
}
