package dev.weft.cleaning.score;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Finding.COLUMN;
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
import dev.weft.cleaning.key.RowKey;
import java.nio.file.Path;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * The scores of every cell of a table. They are sparse: the file has one row of {@link #FIELDS} for each doubted cell,
 * and all other cells have their column's usual score. With no doubted cell there is no file.
 *
 * @param key the key that held when the table was scored
 */
public record CellScores(TableScores summary, RowKey key, Path file) {
    static final List<Field> FIELDS = List.of(
            new Field(KEY, DataType.TEXT),
            new Field(OCCURRENCE, DataType.BIGINT),
            new Field(COLUMN, DataType.TEXT),
            new Field(VALUE, DataType.TEXT),
            new Field(ERROR, DataType.DOUBLE),
            new Field(WHY, DataType.TEXT),
            new Field(SUGGESTION, DataType.TEXT));

    static RexNode isSuspect(RelBuilder cells) {
        return cells.greaterThan(cells.field(ERROR), Literals.of(0.5, DataType.DOUBLE));
    }

    /**
     * The doubted cells of a column: the row's written key, the value as text, and the chance of being wrong. Each key
     * comes once, so joining on it multiplies no rows. Identical rows share an entry.
     */
    public RelNode doubted(PlanRunner runner, String column) {
        RelBuilder b = cells(runner);
        return b.filter(
                        b.equals(b.field(COLUMN), Literals.text(column)),
                        b.equals(b.field(OCCURRENCE), Literals.of(1L, DataType.BIGINT)))
                .project(b.fields(List.of(KEY, VALUE, ERROR)))
                .build();
    }

    private RelBuilder cells(PlanRunner runner) {
        return runner.builder()
                .push(
                        summary.doubtsAnyCell()
                                ? runner.scanParquet(file, FIELDS)
                                : runner.hold(Rows.of(FIELDS, List.of())));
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
                                b.field(SUGGESTION)),
                        List.of("row", "column", "value", "p_error", "why", "suggestion"));
        // Shorter keys first puts whole numbers in their own order.
        return b.sort(b.desc(b.field("p_error")), b.field("column"), call("length", b.field("row")), b.field("row"))
                .build();
    }
}
