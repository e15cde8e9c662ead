package dev.weft.mediator.correction;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.lineage.Origin;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.job.StartedRows;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.quality.Answering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Corrects single cells, and lists those that are suspect or were answered. */
public final class CellEdits {
    private static final List<Field> ANSWERS = Field.texts("table", "row", "column", "was", "value", "state", "why");

    private final Jobs jobs;

    public CellEdits(Jobs jobs) {
        this.jobs = jobs;
    }

    public Answer correct(
            String typedTable, String typedRow, String typedColumn, @Nullable String value, Cancellation cancellation) {
        return jobs.withJob(cancellation, job -> {
            Origin.Cell source = job.catalog()
                    .definedTable(typedTable)
                    .map(view -> new ViewCell(job, view).source(typedRow, typedColumn))
                    .orElseGet(() -> new Origin.Cell(
                            job.catalog().resolveColumn(job.catalog().resolveTable(typedTable), typedColumn),
                            typedRow));
            Answering.Given given = new Answering.Given(
                    source.column().table(), source.row(), source.column().column(), any -> true, value);
            return Answer.done(List.of(sentence(given, jobs.answering(job).save(List.of(given)))));
        });
    }

    /** What became of one answer. */
    public static String sentence(Answering.Given given, Answering.Saved saved) {
        String place = given.table() + "." + given.column() + " in row " + given.row();
        return saved.step()
                .map(step -> {
                    CellAnswer cell = saved.answers().get(0).cell();
                    return "Saved as step " + step.id() + ": " + place + " is " + CellAnswer.shown(cell.value())
                            + (cell.isCorrection() ? ", not " + CellAnswer.shown(cell.was()) + "." : ", as stored.");
                })
                .orElse(place + " was already answered so.");
    }

    /** A table's cells that are more likely wrong than right. */
    public Answer errors(String typed, int limit, Cancellation cancellation) {
        return jobs.inJob(JobOptions.USUAL, cancellation, job -> {
            RelNode plan = job.quality().errors(job.session(), job.catalog().resolveTable(typed), limit);
            jobs.log(
                    job,
                    Activity.of("errors", typed)
                            .withAny("limit", Optional.of(limit).filter(most -> most < Integer.MAX_VALUE)));
            return new Answer(StartedRows.start(job.session().run(plan), job), job.notes());
        });
    }

    public Answer list(Optional<String> typedTable, Cancellation cancellation) {
        try (Job job = jobs.start(cancellation)) {
            Answers answers = job.inForce().answers();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            Set<TableName> done = new HashSet<>();
            for (TableName saved : typedTable
                    .map(typed -> Set.of(job.catalog().resolveTable(typed)))
                    .orElseGet(() -> new TreeSet<>(answers.byTable().keySet()))) {
                try {
                    TableName table = job.catalog().present(saved).orElse(saved);
                    if (!done.add(table)) {
                        continue;
                    }
                    Corrections own = job.readings().corrections(table, job.session());
                    own.heldBack().forEach(it -> rows.add(row(table, it.answer(), "stale", it.why())));
                    own.holding()
                            .forEach(cell ->
                                    rows.add(row(table, cell, cell.isCorrection() ? "applied" : "confirmed", null)));
                } catch (WeftException e) {
                    cancellation.check();
                    answers.of(saved).forEach(it -> rows.add(row(saved, it.cell(), "unchecked", e.getMessage())));
                }
            }
            return new Answer(Rows.of(ANSWERS, rows), List.of());
        }
    }

    private static List<@Nullable Object> row(TableName table, CellAnswer cell, String state, @Nullable String why) {
        return Arrays.asList(table.toString(), cell.row(), cell.column(), cell.was(), cell.value(), state, why);
    }
}
