package dev.weft.cleaning.score;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Finding.COLUMN;
import static dev.weft.cleaning.detect.Finding.ERROR;
import static dev.weft.cleaning.detect.Finding.KEY;
import static dev.weft.cleaning.detect.Finding.OCCURRENCE;
import static dev.weft.cleaning.detect.Finding.SUGGESTION;
import static dev.weft.cleaning.detect.Finding.VALUE;
import static dev.weft.cleaning.detect.Finding.WHY;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.detect.BrokenDependencies;
import dev.weft.cleaning.detect.DanglingKeys;
import dev.weft.cleaning.detect.Detector;
import dev.weft.cleaning.detect.Finding;
import dev.weft.cleaning.detect.Misfits;
import dev.weft.cleaning.detect.Outliers;
import dev.weft.cleaning.detect.Subject;
import dev.weft.cleaning.detect.TypeMisfits;
import dev.weft.cleaning.key.RowKey;
import dev.weft.linkage.semantic.SemanticType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Runs the detectors on a table and combines their findings. Findings of one detector rest on the same evidence, so
 * only its strongest counts for a cell. Different detectors count as independent: a cell is right only if all err.
 */
public final class Scorer {
    /** The cleanliness of a cell in a column with no sign of errors. */
    private static final double UNSUSPECTED = 0.9999;

    /** Where errors were found, others were probably missed: this many for each. */
    private static final double MISSED_PER_FOUND = 0.1;

    private static final String DETECTOR = "detector";

    private final PlanRunner runner;
    private final List<Detector> detectors;

    public Scorer(PlanRunner runner, List<DanglingKeys.Reference> references, Map<String, SemanticType> types) {
        this.runner = runner;
        this.detectors = List.of(
                new Misfits(),
                new TypeMisfits(types),
                new Outliers(),
                new BrokenDependencies(),
                new DanglingKeys(references, types));
    }

    /**
     * Scores a table into a new file. If no cell is doubted, none is written.
     *
     * @param rows all of them, held and corrected: the columns, then the key and the occurrence
     * @param answers those that hold, on rows that are named by this key
     */
    public TableScores score(TableSchema schema, RelNode rows, RowKey key, List<CellAnswer> answers, Path file) {
        Subject table = new Subject(runner, schema, rows);
        RelBuilder b = runner.builder();
        int plans = 0;
        for (int detector = 0; detector < detectors.size(); detector++) {
            for (RelNode findings : detectors.get(detector).detect(table)) {
                // Held one by one, so that the engine works on one detector's tables at a time.
                RelNode held = runner.hold(findings);
                if (runner.count(held) > 0) {
                    b.push(held).projectPlus(b.alias(Literals.integer(detector), DETECTOR));
                    plans++;
                }
            }
        }
        if (plans > 0) {
            runner.writeParquet(combined(b.union(true, plans)), file);
        }
        Map<String, ColumnScore> doubted = plans > 0 ? summary(table.rowCount(), file) : Map.of();
        List<ColumnScore> columns = schema.columnNames().stream()
                .map(column -> doubted.getOrDefault(column, new ColumnScore(column, UNSUSPECTED, 0, 0, UNSUSPECTED)))
                .toList();
        return new TableScores(schema.name(), table.rowCount(), columns);
    }

    private static RelNode combined(RelBuilder b) {
        keepStrongest(b, List.of(KEY, OCCURRENCE, COLUMN, DETECTOR));
        List<String> cell = List.of(KEY, OCCURRENCE, COLUMN);
        RexNode one = Literals.of(1.0, DataType.DOUBLE);
        RexNode logOfRight = b.sum(call("ln", call("-", one, b.field(ERROR))))
                .over()
                .partitionBy(b.fields(cell))
                .rowsUnbounded()
                .toRex();
        RexNode suggestion = b.aggregateCall(SqlStdOperatorTable.FIRST_VALUE, b.field(SUGGESTION))
                .over()
                .partitionBy(b.fields(cell))
                .orderBy(b.isNull(b.field(SUGGESTION)), b.desc(b.field(ERROR)), b.field(SUGGESTION))
                .rowsUnbounded()
                .toRex();
        b.projectPlus(b.alias(call("-", one, call("exp", logOfRight)), "combined"), b.alias(suggestion, "best"));
        keepStrongest(b, cell);
        RexNode error =
                Expressions.cast(Expressions.cast(b.field("combined"), DataType.decimal(5, 4)), DataType.DOUBLE);
        return b.project(
                        List.of(
                                b.field(KEY),
                                b.field(OCCURRENCE),
                                b.field(COLUMN),
                                b.field(VALUE),
                                error,
                                b.field(WHY),
                                b.field("best"),
                                call("case", b.isNull(b.field("best")), Literals.of(null, DataType.DOUBLE), error)),
                        List.of(KEY, OCCURRENCE, COLUMN, VALUE, ERROR, WHY, SUGGESTION, Finding.CONFIDENCE))
                .build();
    }

    private static void keepStrongest(RelBuilder b, List<String> within) {
        List<RexNode> fields = b.fields();
        RexNode place = b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                .over()
                .partitionBy(b.fields(within))
                .orderBy(b.desc(b.field(ERROR)), b.field(WHY))
                .rowsTo(b.currentRow())
                .toRex();
        b.projectPlus(place)
                .filter(call("=", b.field(fields.size()), Literals.integer(1)))
                .project(fields);
    }

    /** The scores of the columns that have doubted cells. */
    private Map<String, ColumnScore> summary(long rows, Path file) {
        RelBuilder b = runner.builder().push(runner.scanParquet(file, CellScores.FIELDS));
        b.aggregate(b.groupKey(COLUMN), b.count(), b.count().filter(CellScores.isSuspect(b)), b.sum(b.field(ERROR)));
        Map<String, ColumnScore> doubted = new HashMap<>();
        for (var row : runner.run(b.build()).toList()) {
            String column = (String) requireNonNull(row.get(0));
            long cells = (Long) requireNonNull(row.get(1));
            double errors = (Double) requireNonNull(row.get(3));
            double usual = Math.round(1e4 * (UNSUSPECTED - MISSED_PER_FOUND * errors / rows)) / 1e4;
            double mean = (cells - errors + (rows - cells) * usual) / rows;
            doubted.put(column, new ColumnScore(column, mean, (Long) requireNonNull(row.get(2)), cells, usual));
        }
        return doubted;
    }
}
