package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * How much of a query's result depends on each source cell.
 *
 * <p>A cell's {@link #IMPACT} is the number of result cells that have it in their lineage. Where rows are merged it
 * counts once for each row that it is behind, so a key behind many rows of a sum outranks one behind few. Every row that
 * the cell {@linkplain LostRows loses} adds as many as the result has columns. Rows that a limit cuts off do not count.
 */
public final class Impacts {
    /** The table's name as it prints. */
    public static final String TABLE = "table";
    /** The row's key as it prints. */
    public static final String ROW = "row";

    public static final String IMPACT = "impact";
    static final String ROWS_LOST = "rows_lost";
    /** Whether a detector doubts the cell, or it dangles. If not, its chance of being wrong is the usual one of its column. */
    public static final String DOUBTED = "doubted";

    private final Scans scans;
    private final RelNode query;
    private final RelNode plan;
    private final Tracer tracer;
    private final Predicate<ColumnName> isChecked;

    /** The plan is the query made traceable. */
    Impacts(Scans scans, RelNode query, RelNode plan, Predicate<ColumnName> isChecked) {
        this.query = query;
        this.isChecked = isChecked;
        this.scans = scans;
        this.plan = plan;
        this.tracer = new Tracer(scans, true);
    }

    /**
     * One row for each cell that nobody has answered, in no order: {@link #TABLE}, {@link #ROW}, {@code column},
     * {@code value}, {@link #IMPACT}, {@link #ROWS_LOST}, {@link #DOUBTED}, and the stored fields from {@code p_error} on.
     *
     * @param undoubtedToo whether to list cells that nothing doubts, which costs time for every cell of every row
     */
    public RelNode plan(boolean undoubtedToo) {
        Measure measure = undoubtedToo ? Measure.ALL_USES : Measure.DOUBTED_USES;
        List<AskedMeasure<Integer>> asked = IntStream.range(0, width(plan))
                .mapToObj(column -> AskedMeasure.<Integer>of(measure, List.of(column)))
                .toList();
        RelBuilder b = Plans.on(tracer.rewriteSubQueries(tracer.answered(plan, asked)));
        b.project(Function.call(
                "array_cat_all",
                measure.type(),
                b.fields().subList(width(plan), b.fields().size())));
        b.push(new Unnest(b.filter(b.isNotNull(b.field(0))).build(), List.of(0)));
        b.project(b.field(1), Lookup.ONE, Lookup.ZERO);
        lost(false)
                .ifPresent(lost -> b.push(lost)
                        .project(
                                b.field(0),
                                call("*", b.field(1), Literals.of((double) width(plan), DataType.DOUBLE)),
                                b.field(1))
                        .union(true));
        b.aggregate(b.groupKey(0), b.sum(false, IMPACT, b.field(1)), b.sum(false, ROWS_LOST, b.field(2)));
        return new SourceCells(scans).unanswered(b.build());
    }

    /** The tables that the {@linkplain #plan plans} so far can name. */
    public List<TableName> tables() {
        return scans.mentions().columns().stream()
                .map(ColumnName::table)
                .distinct()
                .toList();
    }

    /** About how many rows the query misses because of suspect or dangling cells in its conditions. This runs a plan. */
    public double rowsLost() {
        return lost(true)
                .map(Plans::on)
                .map(b -> b.aggregate(b.groupKey(), b.sum(b.field(1))))
                .map(b -> scans.runner().run(b.build()).toList().get(0).get(0))
                .map(sum -> ((Number) sum).doubleValue())
                .orElse(0.0);
    }

    private Optional<RelNode> lost(boolean suspectsOnly) {
        return new LostRows(tracer, new Variants(scans, plan, isChecked, suspectsOnly))
                .of(query)
                .map(tracer::rewriteSubQueries);
    }
}
