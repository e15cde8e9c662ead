package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Tasks.Task;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.history.History;
import dev.weft.mediator.output.Plurals;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.workflow.Journal;
import dev.weft.mediator.workflow.Setting;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Script;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One run of a script: it checks every line, and then does them and notes each in the journal. */
final class Replay {

    private final Weft weft;
    private final Jobs jobs;
    private final History history;
    private final Journal journal;
    private final Cancellation cancellation;

    Replay(Weft weft, Jobs jobs, History history, Journal journal, Cancellation cancellation) {
        this.weft = weft;
        this.jobs = jobs;
        this.history = history;
        this.journal = journal;
        this.cancellation = cancellation;
    }

    Result run(String name, Supplier<Script> reading, RunOptions options, Consumer<Result> results) {
        Map<String, String> tables = tables(name, options);
        Script script = reading.get();
        Setting setting = new Setting(
                script.parameters(), tables, jobs.scope(cancellation).catalog());
        List<Line> done = done(script, options);
        Set<Line> skipped = new HashSet<>(done);
        List<Line> open =
                script.lines().stream().filter(line -> !skipped.contains(line)).toList();
        AnswerReplay answers = new AnswerReplay(
                jobs, weft.matches(Progress.NONE, cancellation), setting.corrections(script), cancellation);
        List<Task> tasks = checked(open, setting, answers, journal.hasPlace() && !options.goesOn());
        journal.begin(tables, done);
        tasks.forEach(task -> perform(task, results));
        journal.finish();

        List<String> notes = new ArrayList<>(List.of("Ran " + Plurals.count(open.size(), "line") + " of " + name
                + (done.isEmpty()
                        ? "."
                        : ", and left out " + done.size() + (options.resume() ? " that had been done." : "."))));
        if (answers.heldBack() > 0) {
            notes.add(
                    "Held back " + Plurals.count(answers.heldBack(), "answer") + ", each named above with the reason.");
        }
        return Result.done(notes);
    }

    private Map<String, String> tables(String script, RunOptions options) {
        if (options.resume() && !journal.exists()) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "No run of " + script + " has begun on this branch, so there is none to resume. Run it without"
                            + " --resume, or name a line with --from.");
        }
        Map<String, String> tables = new LinkedHashMap<>(options.goesOn() ? journal.settings() : Map.of());
        options.tables().forEach((name, table) -> tables.put(Setting.name(name), table));
        // A run that fails its check can be resumed too. An unfinished one keeps its place until the check has passed.
        if (!options.goesOn() && !journal.hasPlace()) {
            journal.begin(tables, List.of());
        }
        return tables;
    }

    private List<Line> done(Script script, RunOptions options) {
        if (options.from().isPresent()) {
            return script.before(options.from().getAsInt());
        }
        if (!options.resume()) {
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
                        && history.inForce().named(drop.name()).isEmpty())
                .ifPresent(done::add);
        return done;
    }

    private List<Task> checked(List<Line> open, Setting setting, AnswerReplay answers, boolean mayResume) {
        Catalog catalog = jobs.scope(cancellation).catalog();
        Tasks tasks = new Tasks(
                new LineActions(weft, history, catalog, setting::sources, cancellation),
                answers,
                new Trial(jobs, history, cancellation),
                catalog);
        for (Line line : open) {
            try {
                tasks.add(line, setting.fill(line));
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

    private void perform(Task task, Consumer<Result> results) {
        Line first = task.lines().get(0);
        int more = task.lines().size() - 1;
        results.accept(Result.done(List.of(
                "Line " + first.number() + ": " + first.title() + (more == 0 ? "" : " and " + more + " more"))));
        try (Result result = withProfile(task.action(), results)) {
            results.accept(result);
            while (result.next()) {
                cancellation.check();
            }
        } catch (WeftException e) {
            throw failure(first, e, "The lines before it are done. `weft run FILE --resume` goes on from it.");
        }
        journal.add(task.lines());
    }

    /** A line that needs a profile makes one, since the script's own may come later, or have been made elsewhere. */
    private Result withProfile(Supplier<Result> action, Consumer<Result> results) {
        try {
            return action.get();
        } catch (WeftException e) {
            if (e.code() != ErrorCode.NOT_PROFILED) {
                throw e;
            }
        }
        try {
            results.accept(weft.profile(List.of(), false, Progress.NONE, cancellation));
        } catch (WeftException partly) {
            cancellation.check();
            results.accept(Result.done(List.of(partly.getMessage())));
        }
        return action.get();
    }

    private static WeftException failure(Line line, WeftException cause, String advice) {
        return new WeftException(
                cause.code(), "Line " + line.number() + ": " + cause.getMessage() + "\n" + advice, cause);
    }
}
