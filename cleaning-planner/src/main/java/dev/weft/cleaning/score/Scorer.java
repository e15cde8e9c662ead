package dev.weft.cleaning.score;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.detect.Finding;
import dev.weft.cleaning.detect.Lookups;
import dev.weft.cleaning.detect.Related;
import dev.weft.cleaning.key.RowKey;
import dev.weft.linkage.semantic.SemanticType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Has a table counted and examined, and stores a {@link Verdict} for each cell that is doubted. */
public final class Scorer {
    /** The cleanliness of a cell in a column with no sign of errors. */
    private static final double UNSUSPECTED = 0.9999;

    /** Where errors were found, others were probably missed: this many for each. */
    private static final double MISSED_PER_FOUND = 0.1;

    /** A lesser doubt is not worth a row in the file. */
    private static final double LEAST_STORED = 0.05;

    private final PlanRunner runner;
    private final Related related;
    private final Map<String, SemanticType> types;
    private final Counting.Limits limits;

    /** Takes the semantic type of each column that has one. */
    public Scorer(PlanRunner runner, Related related, Map<String, SemanticType> types, Counting.Limits limits) {
        this.runner = runner;
        this.related = related;
        this.types = types;
        this.limits = limits;
    }

    /**
     * Scores a table into a new file. If no cell is doubted, none is written.
     *
     * @param rows all of them, held and corrected: the columns, then the key and the occurrence
     * @param answers those that hold, on rows that are named by this key
     */
    public TableScores score(TableSchema schema, RelNode rows, RowKey key, List<CellAnswer> answers, Path file) {
        long count = runner.count(rows);
        Lookups lookups = new Lookups(runner, schema, rows, related, types);
        boolean joinsOften = !related.tables().isEmpty()
                && !limits.isSmall(count, lookups.types().size());
        RelNode texts = joinsOften ? runner.hold(lookups.rows()) : lookups.rows();
        Examination examination =
                new Examination(schema, types, lookups, Counting.of(runner, texts, count, lookups.types(), limits));
        List<Tally> tallies = schema.columnNames().stream().map(Tally::new).toList();
        try (Counting.Cases cases = examination.cases()) {
            Iterator<List<@Nullable Object>> cells =
                    Iterators.concat(new AbstractIterator<Iterator<List<@Nullable Object>>>() {
                        @Override
                        protected @Nullable Iterator<List<@Nullable Object>> computeNext() {
                            Counting.Case row = cases.next();
                            return row == null
                                    ? endOfData()
                                    : stored(row, examination.findings(row), tallies)
                                            .iterator();
                        }
                    });
            if (cells.hasNext()) {
                Iterable<List<@Nullable Object>> once = () -> cells;
                runner.writeParquet(Rows.of(CellScores.FIELDS, once), file);
            }
        }
        return new TableScores(
                schema.name(),
                count,
                tallies.stream().map(it -> it.score(count)).toList());
    }

    /** A row's doubted cells, as rows of {@link CellScores#FIELDS}. */
    private static List<List<@Nullable Object>> stored(
            Counting.Case row, Map<Integer, List<Finding>> findings, List<Tally> tallies) {
        List<List<@Nullable Object>> stored = new ArrayList<>();
        findings.forEach((column, against) -> {
            Verdict verdict = Verdict.of(against);
            double error = rounded(verdict.error());
            if (error >= LEAST_STORED) {
                Tally tally = tallies.get(column);
                tally.add(error);
                Finding.Repair repair = verdict.repair();
                stored.add(Arrays.<@Nullable Object>asList(
                        row.key(),
                        row.occurrence(),
                        tally.column,
                        row.cells().get(column),
                        error,
                        verdict.why(),
                        repair == null ? null : repair.value(),
                        repair == null ? null : rounded(error * repair.chance())));
            }
        });
        return stored;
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
