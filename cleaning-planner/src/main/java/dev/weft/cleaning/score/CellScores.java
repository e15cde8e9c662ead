package dev.weft.cleaning.score;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.detect.ScoreFields.COLUMN;
import static dev.weft.cleaning.detect.ScoreFields.CONFIDENCE;
import static dev.weft.cleaning.detect.ScoreFields.ERROR;
import static dev.weft.cleaning.detect.ScoreFields.KEY;
import static dev.weft.cleaning.detect.ScoreFields.OCCURRENCE;
import static dev.weft.cleaning.detect.ScoreFields.SUGGESTION;
import static dev.weft.cleaning.detect.ScoreFields.VALUE;
import static dev.weft.cleaning.detect.ScoreFields.WHY;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.detect.ScoreFields;
import dev.weft.cleaning.key.RowKey;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * The scores of every cell of a table. They are sparse: the file has one row of {@link ScoreFields#STORED} for each doubted cell,
 * and all other cells have their column's usual score. With no doubted cell there is no file.
 *
 * @param key the key that held when the table was scored
 * @param answers the cells that a user answered, which are beyond doubt
 * @param marks what the rules say, where the table is read under some
 */
public record CellScores(
        TableScores summary,
        RowKey key,
        Path file,
        TableSchema schema,
        List<CellAnswer> answers,
        Optional<Marks> marks) {

    public CellScores(TableScores summary, RowKey key, Path file, TableSchema schema, List<CellAnswer> answers) {
        this(summary, key, file, schema, answers, Optional.empty());
    }

    /** The scores of the cells as some rules leave them. */
    public CellScores under(Marks rules) {
        return new CellScores(summary, key, file, schema, answers, Optional.of(rules));
    }

    /** Whether a detector or a rule may doubt a cell. */
    public boolean doubtsAnyCell() {
        return summary.doubtsAnyCell() || marks.isPresent();
    }

    /** The name of the row of the stored or answered cells on top of a builder, as it prints. */
    public RexNode rowName(RelBuilder cells) {
        return key.isFingerprint()
                ? RowKey.withOccurrence(cells.field(KEY), cells.field(OCCURRENCE))
                : cells.field(KEY);
    }

    private static RexNode isSuspect(RelBuilder cells) {
        return cells.greaterThan(cells.field(ERROR), real(0.5));
    }

    /** Whether some cell of a column may have another score than the usual one. */
    public boolean hasEntries(String column) {
        return summary.column(column).orElseThrow().doubted() > 0 || isAnswered(column) || isMarked(column);
    }

    private boolean isMarked(String column) {
        return marks.filter(rules -> rules.columns().contains(column)).isPresent();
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
            b.project(b.field(KEY), spelt(b.field(SUGGESTION), column), call("-", real(1), b.field(CONFIDENCE)));
            parts++;
            if (schema.column(column).orElseThrow().mostly() != null) {
                // A misfit that is read as NULL is no more right than it was.
                b.push(ofColumn(runner, column)).filter(isMisfit(b.field(VALUE), column));
                b.project(b.field(KEY), NO_TEXT, b.field(ERROR));
                parts++;
            }
        }
        if (isAnswered(column)) {
            RelNode answered = b.push(answered(runner))
                    .filter(b.equals(b.field(COLUMN), Literals.text(column)))
                    .build();
            b.push(answered).project(b.field(KEY), spelt(b.field(VALUE), column), real(0));
            // What was corrected is met again where a table is read raw.
            b.push(answered).project(b.field(KEY), b.field("was"), real(1));
            parts += 2;
        }
        if (parts > 1 || key.isFingerprint()) {
            b.union(true, parts).aggregate(b.groupKey(0, 1), b.min(ERROR, b.field(2)));
        }
        return b.build();
    }

    /**
     * The suggestions for a column that are sure enough and fit it: the written key, the value and the suggestion. A misfit
     * that has none becomes NULL, if it is as sure to be wrong, so that the column can be computed with.
     */
    public RelNode repairs(PlanRunner runner, String column, double confidence) {
        RelBuilder b = runner.builder().push(ofColumn(runner, column));
        RexNode suggestion = spelt(b.field(SUGGESTION), column);
        RexNode isSure = b.and(
                call(">=", b.field(CONFIDENCE), real(confidence)),
                b.or(b.isNull(b.field(SUGGESTION)), b.isNotNull(suggestion)),
                b.not(isMisfit(b.field(SUGGESTION), column)));
        RexNode isUseless = b.and(isMisfit(b.field(VALUE), column), call(">=", b.field(ERROR), real(confidence)));
        b.filter(b.or(isSure, isUseless));
        b.project(b.field(KEY), b.field(VALUE), call("case", isSure, suggestion, NO_TEXT));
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

    /** Whether a text is no number, or no date, in a column that is read as such. Never NULL. */
    private RexNode isMisfit(RexNode text, String column) {
        DataType usual = schema.column(column).orElseThrow().mostly();
        return usual == null
                ? FALSE
                : call("and", call("is not null", text), call("is null", Expressions.tryCast(text, usual)));
    }

    /** A text as the column would spell it, or NULL if it does not fit. */
    private RexNode spelt(RexNode text, String column) {
        return asText(
                Expressions.tryCast(text, schema.column(column).orElseThrow().type()));
    }

    /** The {@link #cells} of one column. A rule's repair takes the place of what was found in the value that it replaced. */
    public RelNode ofColumn(PlanRunner runner, String column) {
        RelBuilder b = found(runner);
        b.filter(b.equals(b.field(COLUMN), Literals.text(column)));
        if (!isMarked(column)) {
            return b.build();
        }
        int first = ScoreFields.STORED.size();
        b.push(marks.orElseThrow().of(column, key));
        b.join(
                JoinRelType.FULL,
                call("=", b.field(2, 0, KEY), b.field(2, 1, 0)),
                call("=", b.field(2, 0, OCCURRENCE), b.field(2, 1, 1)));
        RexNode error = b.field(first + 3);
        RexNode changed = b.field(first + 5);
        RexNode ruleSpeaks = call("or", changed, call("is null", b.field(4)), call(">", error, b.field(4)));
        List<RexNode> merged = List.of(
                call("coalesce", b.field(0), b.field(first)),
                call("coalesce", b.field(1), b.field(first + 1)),
                Literals.text(column),
                call("case", ruleSpeaks, b.field(first + 2), b.field(3)),
                call("case", ruleSpeaks, error, b.field(4)),
                call("case", ruleSpeaks, b.field(first + 4), b.field(5)),
                call("case", changed, Literals.untypedNull(), b.field(6)),
                call("case", changed, Literals.untypedNull(), b.field(7)));
        return b.project(merged, ScoreFields.STORED.stream().map(Field::name).toList(), true)
                .build();
    }

    /** The answered cells: key, occurrence, column, stored value and right value. */
    public RelNode answered(PlanRunner runner) {
        return runner.hold(CellAnswer.rows(answers, key));
    }

    /** The doubted cells that nobody has answered, with all {@link ScoreFields#STORED}. */
    public RelBuilder cells(PlanRunner runner) {
        return cells(runner, schema.columnNames());
    }

    /** The same, where only these columns need be right. */
    public RelBuilder cells(PlanRunner runner, Collection<String> columns) {
        RelBuilder b = found(runner);
        List<String> marked = columns.stream().filter(this::isMarked).toList();
        b.filter(marked.stream()
                .map(column -> call("<>", b.field(COLUMN), Literals.text(column)))
                .toList());
        marked.forEach(column -> b.push(ofColumn(runner, column)));
        return b.union(true, 1 + marked.size());
    }

    /** The cells of some columns that rules changed: key, occurrence, column, and the stored value as {@code was}. */
    public RelNode repairedByRules(PlanRunner runner, Collection<String> columns) {
        RelBuilder b = runner.builder().values(Types.rowType(CellAnswer.FIELDS.subList(0, 4)));
        List<String> marked = columns.stream().filter(this::isMarked).toList();
        for (String column : marked) {
            b.push(marks.orElseThrow().of(column, key)).filter(b.field(5));
            b.project(b.field(0), b.field(1), Literals.text(column), b.field(6));
        }
        return b.union(true, 1 + marked.size()).build();
    }

    private RelBuilder found(PlanRunner runner) {
        RelBuilder b = runner.builder()
                .push(
                        summary.doubtsAnyCell()
                                ? runner.scanParquet(file, ScoreFields.STORED)
                                : runner.hold(Rows.of(ScoreFields.STORED, List.of())));
        if (!answers.isEmpty()) {
            b.push(answered(runner));
            b.join(
                    JoinRelType.LEFT,
                    Stream.of(KEY, OCCURRENCE, COLUMN)
                            .map(name -> call("=", b.field(2, 0, name), b.field(2, 1, name)))
                            .toList());
            b.filter(b.isNull(b.field(ScoreFields.STORED.size())))
                    .project(b.fields().subList(0, ScoreFields.STORED.size()));
        }
        return b;
    }

    /** The cells that are more likely wrong than right, the likeliest first. */
    public RelNode suspects(PlanRunner runner) {
        RelBuilder b = cells(runner);
        marks.flatMap(rules -> rules.remaining(key))
                .ifPresent(rows -> b.push(rows)
                        .distinct()
                        .join(
                                JoinRelType.INNER,
                                call("=", b.field(2, 0, KEY), b.field(2, 1, 0)),
                                call("=", b.field(2, 0, OCCURRENCE), b.field(2, 1, 1))));
        RexNode row = rowName(b);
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
