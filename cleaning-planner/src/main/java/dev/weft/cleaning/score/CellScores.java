package dev.weft.cleaning.score;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Finding.COLUMN;
import static dev.weft.cleaning.detect.Finding.CONFIDENCE;
import static dev.weft.cleaning.detect.Finding.ERROR;
import static dev.weft.cleaning.detect.Finding.KEY;
import static dev.weft.cleaning.detect.Finding.OCCURRENCE;
import static dev.weft.cleaning.detect.Finding.SUGGESTION;
import static dev.weft.cleaning.detect.Finding.VALUE;
import static dev.weft.cleaning.detect.Finding.WHY;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.key.RowKey;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The scores of every cell of a table. They are sparse: the file has one row of {@link #FIELDS} for each doubted cell,
 * and all other cells have their column's usual score. With no doubted cell there is no file.
 *
 * @param key the key that held when the table was scored
 * @param answers the cells that a user answered, which are beyond doubt
 */
public record CellScores(TableScores summary, RowKey key, Path file, TableSchema schema, List<CellAnswer> answers) {
    public static final List<Field> FIELDS = List.of(
            new Field(KEY, DataType.TEXT),
            new Field(OCCURRENCE, DataType.BIGINT),
            new Field(COLUMN, DataType.TEXT),
            new Field(VALUE, DataType.TEXT),
            new Field(ERROR, DataType.DOUBLE),
            new Field(WHY, DataType.TEXT),
            new Field(SUGGESTION, DataType.TEXT),
            new Field(CONFIDENCE, DataType.DOUBLE));

    private static final List<Field> ANSWERED = List.of(
            new Field(KEY, DataType.TEXT),
            new Field(OCCURRENCE, DataType.BIGINT),
            new Field(COLUMN, DataType.TEXT),
            new Field("was", DataType.TEXT),
            new Field(VALUE, DataType.TEXT));

    static RexNode isSuspect(RelBuilder cells) {
        return cells.greaterThan(cells.field(ERROR), Literals.of(0.5, DataType.DOUBLE));
    }

    /** Whether some cell of a column may have another score than the usual one. */
    public boolean hasEntries(String column) {
        return summary.column(column).orElseThrow().doubted() > 0 || isAnswered(column);
    }

    private boolean isAnswered(String column) {
        return answers.stream().anyMatch(answer -> answer.column().equals(column));
    }

    /**
     * The cells of a column that do not have the usual score: the row's written key, the value as text, and the chance of
     * being wrong. A key and a value come once, so joining on them multiplies no rows, and identical rows share an entry.
     *
     * @param repaired whether cells may be read with their suggestions, which are then as right as those are
     */
    public RelNode doubted(PlanRunner runner, String column, boolean repaired) {
        RelBuilder b = runner.builder().push(ofColumn(runner, column));
        b.project(b.fields(List.of(KEY, VALUE, ERROR)));
        int parts = 1;
        if (repaired) {
            b.push(ofColumn(runner, column)).filter(b.isNotNull(b.field(CONFIDENCE)));
            b.project(b.field(KEY), spelt(b.field(SUGGESTION), column), call("-", chance(1), b.field(CONFIDENCE)));
            parts++;
        }
        if (isAnswered(column)) {
            RelNode answered = b.push(answered(runner))
                    .filter(b.equals(b.field(COLUMN), Literals.text(column)))
                    .build();
            b.push(answered).project(b.field(KEY), spelt(b.field(VALUE), column), chance(0));
            // What was corrected is met again where a table is read raw.
            b.push(answered).project(b.field(KEY), b.field("was"), chance(1));
            parts += 2;
        }
        if (parts > 1 || key.isFingerprint()) {
            b.union(true, parts).aggregate(b.groupKey(0, 1), b.min(ERROR, b.field(2)));
        }
        return b.build();
    }

    /** The suggestions for a column that are sure enough and fit it: the written key, the value and the suggestion. */
    public RelNode repairs(PlanRunner runner, String column, double confidence) {
        RelBuilder b = runner.builder().push(ofColumn(runner, column));
        RexNode suggestion = spelt(b.field(SUGGESTION), column);
        b.filter(
                call(">=", b.field(CONFIDENCE), chance(confidence)),
                b.or(b.isNull(b.field(SUGGESTION)), b.isNotNull(suggestion)));
        b.project(b.field(KEY), b.field(VALUE), suggestion);
        if (key.isFingerprint()) {
            // Identical rows cannot be told apart here, so one that the user confirmed speaks for all.
            b.aggregate(b.groupKey(0, 1), b.min(b.field(2)));
            b.push(answered(runner)).filter(b.equals(b.field(COLUMN), Literals.text(column)));
            b.join(
                    JoinRelType.LEFT,
                    call("=", b.field(2, 0, 0), b.field(2, 1, KEY)),
                    call("is not distinct from", b.field(2, 0, 1), b.field(2, 1, 4)));
            b.filter(b.isNull(b.field(3))).project(b.fields().subList(0, 3));
        }
        return b.build();
    }

    /** A text as the column would spell it, or NULL if it does not fit. */
    private RexNode spelt(RexNode text, String column) {
        return Expressions.cast(
                Expressions.tryCast(text, schema.column(column).orElseThrow().type()), DataType.TEXT);
    }

    private static RexNode chance(double value) {
        return Literals.of(value, DataType.DOUBLE);
    }

    private RelNode ofColumn(PlanRunner runner, String column) {
        RelBuilder b = cells(runner);
        return b.filter(b.equals(b.field(COLUMN), Literals.text(column))).build();
    }

    /** The answered cells: key, occurrence, column, stored value and right value. */
    public RelNode answered(PlanRunner runner) {
        return runner.hold(Rows.of(
                ANSWERED,
                answers.stream()
                        .map(it -> Arrays.<@Nullable Object>asList(
                                key.withoutOccurrence(it.row()),
                                key.occurrence(it.row()),
                                it.column(),
                                it.was(),
                                it.value()))
                        .toList()));
    }

    /** The doubted cells that nobody has answered, with all {@link #FIELDS}. */
    public RelBuilder cells(PlanRunner runner) {
        RelBuilder b = runner.builder()
                .push(
                        summary.doubtsAnyCell()
                                ? runner.scanParquet(file, FIELDS)
                                : runner.hold(Rows.of(FIELDS, List.of())));
        if (!answers.isEmpty()) {
            b.push(answered(runner));
            b.join(
                    JoinRelType.LEFT,
                    Stream.of(KEY, OCCURRENCE, COLUMN)
                            .map(name -> call("=", b.field(2, 0, name), b.field(2, 1, name)))
                            .toList());
            b.filter(b.isNull(b.field(FIELDS.size()))).project(b.fields().subList(0, FIELDS.size()));
        }
        return b;
    }

    /** The cells that are more likely wrong than right, the likeliest first. */
    public RelNode suspects(PlanRunner runner) {
        RelBuilder b = cells(runner);
        RexNode row = b.field(KEY);
        if (key.isFingerprint()) {
            row = call("||", call("||", row, Literals.text("#")), Expressions.cast(b.field(OCCURRENCE), DataType.TEXT));
        }
        b.filter(isSuspect(b))
                .project(
                        List.of(
                                row,
                                b.field(COLUMN),
                                b.field(VALUE),
                                b.field(ERROR),
                                b.field(WHY),
                                b.field(SUGGESTION),
                                b.field(CONFIDENCE)),
                        List.of("row", "column", "value", "p_error", "why", "suggestion", "confidence"));
        // Shorter keys first puts whole numbers in their own order.
        return b.sort(b.desc(b.field("p_error")), b.field("column"), call("length", b.field("row")), b.field("row"))
                .build();
    }
}
