package dev.weft.cleaning.score;

import static dev.weft.cleaning.detect.ScoreFields.LEAST_STORED;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.detect.Finding;
import dev.weft.cleaning.detect.Lookups;
import dev.weft.cleaning.detect.Related;
import dev.weft.cleaning.detect.ScoreFields;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.learn.AnsweredTable;
import dev.weft.cleaning.learn.Teaching;
import dev.weft.cleaning.missing.MissingSpellings;
import dev.weft.linkage.semantic.SemanticType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Has a table counted and examined, and stores a {@link Verdict} for each cell that is doubted. */
public final class Scorer {
    /** The cleanliness of a cell in a column with no sign of errors. */
    private static final double UNSUSPECTED = 0.9999;

    /** Where errors were found, others were probably missed: this many for each. */
    private static final double MISSED_PER_FOUND = 0.1;

    /** The stored fields, and the kind of the finding that gives the reason. */
    private static final List<Field> DETECTED = Stream.concat(
                    ScoreFields.STORED.stream(), Stream.of(new Field(ScoreFields.KIND, DataType.TEXT)))
            .toList();

    private static final int COLUMN = DETECTED.indexOf(new Field(ScoreFields.COLUMN, DataType.TEXT));
    private static final int ERROR = DETECTED.indexOf(new Field(ScoreFields.ERROR, DataType.DOUBLE));

    private final PlanRunner runner;
    private final Related related;
    private final Map<String, SemanticType> types;
    private final Map<String, MissingSpellings> missing;
    private final Counting.Limits limits;

    /** Takes the semantic type of each column that has one, and the spellings of "missing" that the user has listed. */
    public Scorer(
            PlanRunner runner,
            Related related,
            Map<String, SemanticType> types,
            Map<String, MissingSpellings> missing,
            Counting.Limits limits) {
        this.runner = runner;
        this.related = related;
        this.types = types;
        this.missing = missing;
        this.limits = limits;
    }

    /**
     * Scores a table into a new file. If no cell is doubted, none is written.
     *
     * @param rows all of them, shared and corrected: the columns, then the key and the occurrence
     * @param answers those that hold, on rows that are named by this key
     */
    public TableScores score(
            TableSchema schema, RelNode rows, long count, RowKey key, List<CellAnswer> answers, Path file) {
        if (answers.isEmpty()) {
            return detect(schema, rows, count, cells -> store(schema, count, cells, file));
        }
        AnsweredTable table = new AnsweredTable(runner, schema, rows, count, limits, key, answers);
        RelNode now = held(schema, rows, count);
        // A corrected cell no longer shows what the detectors had against it, and that is what they are judged by.
        RelNode before =
                table.uncorrected().map(stored -> held(schema, stored, count)).orElse(now);
        try (Rows revised = runner.run(new Teaching(runner, table).revise(before, now))) {
            Iterator<List<@Nullable Object>> cells = new AbstractIterator<>() {
                @Override
                protected @Nullable List<@Nullable Object> computeNext() {
                    return revised.next() ? revised.row() : endOfData();
                }
            };
            return store(schema, count, cells, file);
        }
    }

    private RelNode held(TableSchema schema, RelNode rows, long count) {
        return detect(schema, rows, count, cells -> runner.hold(Rows.of(DETECTED, once(cells))));
    }

    /** Hands the doubted cells to a reader, as rows of {@link #DETECTED}. */
    private <T> T detect(
            TableSchema schema, RelNode rows, long count, Function<Iterator<List<@Nullable Object>>, T> reader) {
        Lookups lookups = new Lookups(runner, schema, rows, related, types);
        boolean joinsOften = !related.tables().isEmpty()
                && !limits.isSmall(count, lookups.types().size());
        RelNode texts = joinsOften ? runner.share(lookups.rows()) : lookups.rows();
        Examination examination = new Examination(
                schema,
                types,
                missing,
                lookups,
                Counting.of(runner, texts, lookups.own(), count, lookups.types(), limits));
        List<String> names = schema.columnNames();
        try (Counting.Cases cases = examination.cases()) {
            return reader.apply(Iterators.concat(new AbstractIterator<Iterator<List<@Nullable Object>>>() {
                @Override
                protected @Nullable Iterator<List<@Nullable Object>> computeNext() {
                    Counting.Case row = cases.next();
                    return row == null
                            ? endOfData()
                            : doubted(row, examination.findings(row), names).iterator();
                }
            }));
        }
    }

    private TableScores store(TableSchema schema, long count, Iterator<List<@Nullable Object>> cells, Path file) {
        Map<String, Tally> tallies = new LinkedHashMap<>();
        schema.columnNames().forEach(column -> tallies.put(column, new Tally(column)));
        if (cells.hasNext()) {
            Iterator<List<@Nullable Object>> counted = Iterators.transform(cells, cell -> {
                requireNonNull(tallies.get(cell.get(COLUMN))).add((Double) requireNonNull(cell.get(ERROR)));
                return cell.subList(0, ScoreFields.STORED.size());
            });
            runner.writeParquet(Rows.of(ScoreFields.STORED, once(counted)), file);
        }
        return new TableScores(
                schema.name(),
                count,
                tallies.values().stream().map(it -> it.score(count)).toList());
    }

    private static List<List<@Nullable Object>> doubted(
            Counting.Case row, Map<Integer, List<Finding>> findings, List<String> names) {
        List<List<@Nullable Object>> doubted = new ArrayList<>();
        findings.forEach((column, against) -> {
            Verdict verdict = Verdict.of(against);
            double error = rounded(verdict.error());
            if (error >= LEAST_STORED) {
                Finding.Repair repair = verdict.repair();
                doubted.add(Arrays.<@Nullable Object>asList(
                        row.key(),
                        row.occurrence(),
                        names.get(column),
                        row.cells().get(column),
                        error,
                        verdict.why(),
                        repair == null ? null : repair.value(),
                        repair == null ? null : rounded(error * repair.chance()),
                        verdict.kind().name()));
            }
        });
        return doubted;
    }

    private static <T> Iterable<T> once(Iterator<T> items) {
        return () -> items;
    }

    private static double rounded(double chance) {
        return (double) Math.round(1e4 * chance) / 1e4;
    }

    /** The doubted cells of one column. */
    private static final class Tally {
        private final String column;
        private long doubted;
        private long suspects;
        private double errors;

        Tally(String column) {
            this.column = column;
        }

        void add(double error) {
            doubted++;
            suspects += error > 0.5 ? 1 : 0;
            errors += error;
        }

        ColumnScore score(long rows) {
            if (doubted == 0) {
                return new ColumnScore(column, UNSUSPECTED, 0, 0, UNSUSPECTED);
            }
            double usual = rounded(UNSUSPECTED - MISSED_PER_FOUND * errors / (double) rows);
            double mean = ((double) doubted - errors + (double) (rows - doubted) * usual) / (double) rows;
            return new ColumnScore(column, mean, suspects, doubted, usual);
        }
    }
}
