package dev.weft.mediator.replay;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.replay.Tasks.Task;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.workflow.Journal;
import dev.weft.mediator.workflow.Substitution;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Script;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One run of a script: it checks every line, and then does them and notes each in the journal. */
public final class Replay {
    private final BiFunction<Catalog, Substitution, Actions> acting;
    private final Jobs jobs;
    private final Journal journal;
    private final Cancellation cancellation;

    /** The tables for the script's parameters, and whether to begin after the last run or at a line. */
    public record Start(Map<String, String> tables, boolean resume, OptionalInt from) {
        private boolean goesOn() {
            return resume || from.isPresent();
        }
    }

    public Replay(
            Jobs jobs, BiFunction<Catalog, Substitution, Actions> acting, Journal journal, Cancellation cancellation) {
        this.acting = acting;
        this.jobs = jobs;
        this.journal = journal;
        this.cancellation = cancellation;
    }

    public Answer run(String name, Supplier<Script> reading, Start start, Consumer<Answer> results) {
        Map<String, String> tables = tables(name, start);
        Script script = reading.get();
        Substitution substitution = new Substitution(
                script.parameters(), tables, jobs.scope(cancellation).catalog());
        List<Line> done = done(script, start);
        Set<Line> skipped = new HashSet<>(done);
        List<Line> open =
                script.lines().stream().filter(line -> !skipped.contains(line)).toList();
        AnswerReplay answers = new AnswerReplay(jobs, substitution.corrections(script), cancellation);
        Catalog catalog = jobs.scope(cancellation).catalog();
        Actions actions = acting.apply(catalog, substitution);
        List<Task> tasks = checked(
                open,
                substitution,
                new Tasks(actions, answers, new Rehearsal(jobs, cancellation), catalog),
                journal.hasPlace() && !start.goesOn());
        journal.begin(tables, done);
        tasks.forEach(task -> perform(task, actions, results));
        journal.finish();

        List<String> notes = new ArrayList<>(List.of("Ran " + Plurals.count(open.size(), "line") + " of " + name
                + (done.isEmpty()
                        ? "."
                        : ", and left out " + done.size() + (start.resume() ? " that had been done." : "."))));
        if (answers.heldBack() > 0) {
            notes.add(
                    "Held back " + Plurals.count(answers.heldBack(), "answer") + ", each named above with the reason.");
        }
        return Answer.done(notes);
    }

    private Map<String, String> tables(String script, Start start) {
        if (start.resume() && !journal.exists()) {
            throw invalidArgument(
                    "No run of " + script + " has begun on this branch, so there is none to resume. Run it without"
                            + " --resume, or name a line with --from.");
        }
        Map<String, String> tables = new LinkedHashMap<>(start.goesOn() ? journal.settings() : Map.of());
        start.tables().forEach((name, table) -> tables.put(Substitution.name(name), table));
        // A run that fails its check can be resumed too. An unfinished one keeps its place until the check has passed.
        if (!start.goesOn() && !journal.hasPlace()) {
            journal.begin(tables, List.of());
        }
        return tables;
    }

    private List<Line> done(Script script, Start start) {
        if (start.from().isPresent()) {
            return script.before(start.from().getAsInt());
        }
        if (!start.resume()) {
            return List.of();
        }
        List<Line> done = new ArrayList<>(journal.done(script.lines()));
        Set<Line> known = new HashSet<>(done);
        // A kill may come between a step and its note. Any line but a DROP finds by itself that it is done.
        script.lines().stream()
                .filter(line -> !known.contains(line))
                .findFirst()
                .filter(line -> line.isDrop()
                        && Statement.parse(line.sql()) instanceof Statement.Drop drop
                        && jobs.history().inForce().named(drop.name()).isEmpty())
                .ifPresent(done::add);
        return done;
    }

    private static List<Task> checked(List<Line> open, Substitution substitution, Tasks tasks, boolean mayResume) {
        for (Line line : open) {
            try {
                tasks.add(line, substitution.fill(line));
            } catch (WeftException e) {
                throw failure(
                        line,
                        e,
                        "The script was checked, and none of it was run."
                                + (mayResume ? " An earlier run stopped midway: --resume goes on from there." : ""));
            }
        }
        return tasks.all();
    }

    private void perform(Task task, Actions actions, Consumer<Answer> results) {
        Line first = task.lines().get(0);
        int more = task.lines().size() - 1;
        results.accept(Answer.done(List.of(
                "Line " + first.number() + ": " + first.title() + (more == 0 ? "" : " and " + more + " more"))));
        try (Answer result = withProfile(task.action(), actions, results)) {
            results.accept(result);
            while (result.rows().next()) {
                cancellation.check();
            }
        } catch (WeftException e) {
            throw failure(first, e, "The lines before it are done. `weft run FILE --resume` goes on from it.");
        }
        journal.add(task.lines());
    }

    /** A line that needs a profile makes one, since the script's own may come later, or have been made elsewhere. */
    private Answer withProfile(Supplier<Answer> action, Actions actions, Consumer<Answer> results) {
        try {
            return action.get();
        } catch (WeftException e) {
            if (e.code() != ErrorCode.NOT_PROFILED) {
                throw e;
            }
        }
        try {
            results.accept(actions.profile());
        } catch (WeftException partly) {
            cancellation.check();
            results.accept(Answer.done(List.of(partly.getMessage())));
        }
        return action.get();
    }

    private static WeftException failure(Line line, WeftException cause, String advice) {
        return new WeftException(
                cause.code(), "Line " + line.number() + ": " + cause.getMessage() + "\n" + advice, cause);
    }
}
