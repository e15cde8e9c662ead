package dev.weft.cleaning.detect;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Discovers which columns nearly determine which others, as a postcode does a city. Rows that share a value of the
 * determinant are a group. Large tables are sampled, by whole groups where there are many.
 */
final class Dependencies {
    static final String GROUP = "group";
    static final String DEPENDENT = "dependent";

    private static final String DETERMINANT = "determinant";
    private static final double LEAST_AGREEMENT = 0.9;

    /** A dependency must leave at most this part of the disagreement that the column has anyway. */
    private static final double MOST_UNEXPLAINED = 0.2;

    private static final double MOST_ROWS = 0.8;
    private static final double FAR_FEWER = 3;
    private static final int FEWEST_REPEATS = 10;
    private static final int FEWEST_GROUPS = 2;
    private static final long CELLS_TO_SAMPLE = 10_000_000;
    private static final long FEWEST_SAMPLED_ROWS = 2_000;
    private static final long MOST_SAMPLED_ROWS = 50_000;
    private static final long FEWEST_SAMPLED_GROUPS = 200;
    private static final int DETERMINANTS_PER_PLAN = 12;

    /**
     * A column that follows from the determinant.
     *
     * @param agreement the share of rows that have their group's commonest value, not counting one row of each group,
     *     which agrees by definition
     */
    record Dependent(Column column, double agreement) {}

    private final Subject table;
    private final List<Column> candidates;
    private final long sampling;
    private final Supplier<Map<Long, Double>> commonestShares = Suppliers.memoize(this::measureCommonestShares);

    Dependencies(Subject table) {
        this.table = table;
        this.candidates = table.columns().stream()
                .filter(column -> table.distinct(column) >= FEWEST_GROUPS
                        && table.filled(column) - table.distinct(column) >= FEWEST_REPEATS)
                .toList();
        long pairs = Math.max(1, (long) candidates.size() * candidates.size());
        long rows = Math.max(FEWEST_SAMPLED_ROWS, Math.min(MOST_SAMPLED_ROWS, CELLS_TO_SAMPLE / pairs));
        this.sampling = Math.max(1, table.rowCount() / rows);
    }

    /**
     * The dependencies that some rows may break, by determinant. Errors in a column show under each of its
     * determinants alike. So where one that covers most rows sees far fewer, the others' exceptions are their own.
     */
    Map<Column, List<Dependent>> broken() {
        Map<Column, List<Dependent>> found = new LinkedHashMap<>();
        Map<Column, Double> leastDisagreement = new HashMap<>();
        if (candidates.size() > 1) {
            Lists.partition(candidates, DETERMINANTS_PER_PLAN).forEach(some -> found.putAll(dependents(some)));
        }
        found.forEach((determinant, dependents) -> {
            long repeats = table.filled(determinant) - table.distinct(determinant);
            if ((double) repeats >= MOST_ROWS * (double) table.rowCount()) {
                dependents.forEach(it -> leastDisagreement.merge(it.column(), 1 - it.agreement(), Math::min));
            }
        });
        // A sample can miss rare errors, so a few rows in it must not decide.
        double chance = sampling > 1 ? FAR_FEWER * (double) sampling / (double) table.rowCount() : 0;
        for (List<Dependent> dependents : found.values()) {
            dependents.removeIf(it -> (it.agreement() == 1 && sampling == 1)
                    || 1 - it.agreement() > FAR_FEWER * leastDisagreement.getOrDefault(it.column(), 1.0) + chance);
        }
        found.values().removeIf(List::isEmpty);
        return found;
    }

    /** The columns that follow from each of these, though perhaps not in every row. */
    private Map<Column, List<Dependent>> dependents(List<Column> determinants) {
        RelBuilder b = table.runner().builder();
        determinants.forEach(determinant -> b.push(grouped(determinant)));
        b.union(true, determinants.size());
        b.push(places(b, candidates.size())).join(JoinRelType.INNER, b.literal(true));
        List<RexNode> values = List.copyOf(b.fields().subList(2, 2 + candidates.size()));
        b.project(
                List.of(b.field(0), b.field(DEPENDENT), b.field(1), byDependent(b, values)),
                List.of(DETERMINANT, DEPENDENT, GROUP, Finding.VALUE));
        b.aggregate(
                b.groupKey(DETERMINANT, DEPENDENT, GROUP, Finding.VALUE),
                b.count(b.field(Finding.VALUE)).as("n"));
        b.aggregate(
                b.groupKey(DETERMINANT, DEPENDENT, GROUP), b.sum(b.field("n")).as("size"), b.max("top", b.field("n")));
        b.filter(call(">", b.field("size"), Literals.integer(1)));
        b.aggregate(b.groupKey(DETERMINANT, DEPENDENT), b.count(), b.sum(b.field("size")), b.sum(b.field("top")));

        Map<Column, List<Dependent>> found = new LinkedHashMap<>();
        for (List<@Nullable Object> row :
                table.runner().run(b.sort(0, 1).build()).toList()) {
            Column determinant = candidates.get((int) at(row, 0));
            Column column = candidates.get((int) at(row, 1));
            long groups = at(row, 2);
            long repeats = at(row, 3) - groups;
            double agreement = (double) (at(row, 4) - groups) / repeats;
            if (groups >= FEWEST_GROUPS
                    && repeats >= FEWEST_REPEATS
                    && agreement >= LEAST_AGREEMENT
                    && !column.equals(determinant)
                    && 1 - agreement <= MOST_UNEXPLAINED * disagreementAnyway(at(row, 1))) {
                found.computeIfAbsent(determinant, unused -> new ArrayList<>()).add(new Dependent(column, agreement));
            }
        }
        return found;
    }

    /** The rows sampled for a determinant: its place among the candidates, the group, and each candidate's value. */
    private RelNode grouped(Column determinant) {
        RelBuilder b = table.rows();
        long byGroup = Math.max(1, Math.min(sampling, table.distinct(determinant) / FEWEST_SAMPLED_GROUPS));
        sample(b, table.text(b, determinant), byGroup);
        sample(b, b.field(Finding.KEY), sampling / byGroup);
        b.filter(b.isNotNull(table.cell(b, determinant)));
        List<RexNode> fields =
                new ArrayList<>(List.of(Literals.integer(candidates.indexOf(determinant)), table.text(b, determinant)));
        candidates.forEach(column -> fields.add(table.text(b, column)));
        return b.project(fields).build();
    }

    private double disagreementAnyway(long candidate) {
        return 1 - commonestShares.get().getOrDefault(candidate, 1.0);
    }

    /**
     * Turns each row on the builder into one row for each of its filled cells in these columns: key, occurrence,
     * group, the column's place in the list as {@link #DEPENDENT}, and value.
     */
    void cells(RelBuilder b, Column determinant, List<Column> columns) {
        b.push(places(b, columns.size())).join(JoinRelType.INNER, b.literal(true));
        List<RexNode> choices =
                columns.stream().map(column -> table.text(b, column)).toList();
        b.project(
                List.of(
                        b.field(Finding.KEY),
                        b.field(Finding.OCCURRENCE),
                        table.text(b, determinant),
                        b.field(DEPENDENT),
                        byDependent(b, choices)),
                List.of(Finding.KEY, Finding.OCCURRENCE, GROUP, DEPENDENT, Finding.VALUE));
        b.filter(b.isNotNull(b.field(GROUP)), b.isNotNull(b.field(Finding.VALUE)));
    }

    /** The choice at the place that the row's {@link #DEPENDENT} names. */
    static RexNode byDependent(RelBuilder b, List<RexNode> choices) {
        List<RexNode> operands = new ArrayList<>();
        for (int place = 0; place < choices.size() - 1; place++) {
            operands.add(b.equals(b.field(DEPENDENT), Literals.of((long) place, DataType.BIGINT)));
            operands.add(choices.get(place));
        }
        operands.add(choices.get(choices.size() - 1));
        return operands.size() == 1 ? operands.get(0) : b.call(SqlStdOperatorTable.CASE, operands);
    }

    private static RelNode places(RelBuilder b, int count) {
        RelDataType place = Types.rowType(List.of(new Field(DEPENDENT, DataType.BIGINT)));
        List<List<RexLiteral>> places = LongStream.range(0, count)
                .mapToObj(at -> List.of((RexLiteral) Literals.of(at, DataType.BIGINT)))
                .toList();
        return b.values(places, place).build();
    }

    private Map<Long, Double> measureCommonestShares() {
        RelBuilder b = table.rows();
        sample(b, b.field(Finding.KEY), sampling);
        cells(
                b,
                candidates.stream().max(Comparator.comparingLong(table::filled)).orElseThrow(),
                candidates);
        b.aggregate(b.groupKey(DEPENDENT, Finding.VALUE), b.count().as("n"));
        b.aggregate(b.groupKey(DEPENDENT), b.max(b.field("n")), b.sum(b.field("n")));
        return table.runner().run(b.build()).toList().stream()
                .collect(Collectors.toMap(row -> at(row, 0), row -> (double) at(row, 1) / at(row, 2)));
    }

    private static void sample(RelBuilder b, RexNode by, long oneIn) {
        if (oneIn > 1) {
            RexNode remainder = call("%", call("hash", by), Literals.integer(oneIn));
            b.filter(Expressions.call("=", remainder, Literals.integer(0)));
        }
    }

    private static long at(List<@Nullable Object> row, int column) {
        return ((Number) requireNonNull(row.get(column))).longValue();
    }
}
