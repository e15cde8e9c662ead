package dev.weft.mediator.review;

import static dev.weft.adapters.wording.Plurals.count;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.Suggestion;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.job.LocatedRows;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.output.MarkedRows;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.sql.QueryOrName;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.worksheet.Reply;
import dev.weft.mediator.worksheet.Unsaved;
import dev.weft.mediator.worksheet.Worksheet;
import dev.weft.mediator.workspace.CheckCosts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Chooses the questions for a query, and sends them out and takes them back as worksheets. */
public final class Reviews {

    private final Jobs jobs;

    public record Chosen(List<Question> questions, List<String> notes) {}

    public Reviews(Jobs jobs) {
        this.jobs = jobs;
    }

    public Chosen choose(String query, Budget budget, Cancellation cancellation) {
        return jobs.withJob(cancellation, job -> {
            Statement.Query meant = QueryOrName.read(query, job.catalog(), "reviewed");
            RelNode plan = job.typedPlan(meant);
            Set<String> notes = new LinkedHashSet<>();
            CellRanking ranking = new CellRanking(job.session(), job.quality(), table -> costs(job, table, notes));
            List<Candidate> cells = ranking.choose(plan, budget);
            jobs.log(
                    job,
                    Activity.of("review", meant.text())
                            .with("budget", budget.left().toPlainString()));
            List<Question> questions = RowContext.around(cells, job.session(), job.quality());
            if (!cells.isEmpty() && cells.stream().noneMatch(Candidate::isDoubted)) {
                notes.add("None of these cells is doubted, so the questions are only spot checks.");
            }
            notes.addAll(job.notes());
            return new Chosen(questions, List.copyOf(notes));
        });
    }

    public OptionalDouble cleanliness(String query, Cancellation cancellation) {
        return jobs.withJob(cancellation, job -> {
            RelNode plan = job.typedPlan(QueryOrName.read(query, job.catalog(), "reviewed"));
            RelNode marked = job.quality().lineage(job.session()).cells(plan).marked();
            DoubleSummaryStatistics cells = new DoubleSummaryStatistics();
            try (MarkedRows rows = new MarkedRows(LocatedRows.run(job, marked))) {
                int width = rows.fields().size();
                while (rows.next()) {
                    IntStream.range(0, width).mapToDouble(rows::cleanliness).forEach(cells);
                }
            }
            return cells.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(cells.getAverage());
        });
    }

    private static CheckCosts costs(Job job, TableName table, Set<String> notes) {
        CheckCosts costs = job.catalog().checkCosts(job.config(), table);
        List<String> columns = job.catalog().schema(table).columnNames();
        costs.columns().keySet().stream()
                .filter(typed -> columns.stream().noneMatch(typed::equalsIgnoreCase))
                .forEach(typed -> notes.add("weft.yaml has a cost for " + typed + ", which is no column of " + table
                        + "." + Suggestion.didYouMean(typed, columns)));
        return costs;
    }

    public Answer ask(String query, Budget budget, Cancellation cancellation) {
        Chosen chosen = choose(query, budget, cancellation);
        List<Question> questions = chosen.questions().stream()
                .sorted(Comparator.comparingDouble(
                        it -> -it.cell().gain() / it.cell().cost()))
                .toList();
        List<String> notes = new ArrayList<>(chosen.notes());
        Budget left = budget;
        for (Question question : questions) {
            left = left.minus(question.cell().cost());
        }
        if (questions.size() == Worksheet.MOST_QUESTIONS) {
            notes.add("A worksheet holds at most " + Worksheet.MOST_QUESTIONS + " questions.");
        } else if (!left.isSpent()) {
            notes.add(
                    questions.isEmpty()
                            ? "No cell is worth asking for a budget of " + budget + "."
                            : "Only " + count(questions.size(), "cell") + (questions.size() == 1 ? " is" : " are")
                                    + " worth asking, which leaves " + left + " of the budget.");
        }
        return new Answer(CellSheet.rows(questions), notes).as(Answer.Shape.WORKSHEET);
    }

    public Answer answer(Path file, Cancellation cancellation) {
        List<Reply> replies = Worksheet.read(file, cancellation);
        int answered = CellSheet.answered(replies).size();
        if (answered == 0) {
            return Answer.done(List.of(Worksheet.unanswered(file)));
        }
        return jobs.withJob(cancellation, job -> {
            Answering.Saved saved = CellSheet.save(replies, job.catalog(), jobs.answering(job));
            List<String> notes = new ArrayList<>();
            long corrected = saved.answers().stream()
                    .filter(answer -> answer.cell().isCorrection())
                    .count();
            notes.add(saved.step()
                    .map(step -> "Saved as step " + step.id() + ": "
                            + tally(corrected, saved.answers().size() - corrected) + ".")
                    .orElse("All its answers were saved before, so nothing has changed."));
            Set<List<Object>> earlier = job.inForce().answers().byTable().values().stream()
                    .flatMap(List::stream)
                    .map(Reviews::place)
                    .collect(Collectors.toSet());
            long replaced = saved.answers().stream()
                    .map(Reviews::place)
                    .filter(earlier::contains)
                    .count();
            if (replaced > 0) {
                notes.add("This replaces " + count(replaced, "earlier answer") + ".");
            }
            notes.addAll(Worksheet.skipped(replies.size() - answered));
            return Answer.done(notes);
        });
    }

    public Optional<Path> keepUnsaved(Path file, Cancellation cancellation) {
        return Unsaved.keep(file, () -> hasNews(Worksheet.read(file, cancellation), cancellation), cancellation);
    }

    private boolean hasNews(List<Reply> replies, Cancellation cancellation) {
        return jobs.withJob(cancellation, job -> jobs.answering(job).hasNews(CellSheet.given(replies, job.catalog())));
    }

    private static List<Object> place(SavedAnswer answer) {
        return List.of(answer.table(), answer.cell().row(), answer.cell().column());
    }

    public static String tally(long corrected, long confirmed) {
        return count(corrected, "correction") + " and " + count(confirmed, "confirmation");
    }
}
