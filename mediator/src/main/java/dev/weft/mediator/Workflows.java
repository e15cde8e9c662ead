package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.history.ActivityLog;
import dev.weft.mediator.history.History;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.replay.Replay;
import dev.weft.mediator.replay.WorkflowSuggestions;
import dev.weft.mediator.workflow.Chronicle;
import dev.weft.mediator.workflow.Journal;
import dev.weft.mediator.workflow.ScriptExport;
import dev.weft.mediator.workflow.script.Script;
import dev.weft.mediator.workflow.script.ScriptReader;
import dev.weft.mediator.workspace.WholeFile;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Writes what was done as a script, replays one, and finds earlier work that fits other tables.
 *
 * <pre>{@code
 * Workflows workflows = weft.workflows(new Cancellation());
 * workflows.save(workflows.suggestedScript("lake.clients", 1), file);
 * workflows.run(file, RunOptions.DEFAULT, result -> result.notes().forEach(System.out::println));
 * }</pre>
 */
public final class Workflows {
    private final Weft weft;
    private final Workspace workspace;
    private final Jobs jobs;
    private final History history;
    private final Cancellation cancellation;

    /** The jobs must stay on one branch, and be those of this {@code Weft}. */
    Workflows(Weft weft, Jobs jobs, Cancellation cancellation) {
        this.weft = weft;
        this.workspace = jobs.workspace();
        this.jobs = jobs;
        this.history = jobs.history();
        this.cancellation = cancellation;
    }

    /** The script of the steps in force and of the reads on the way to them. */
    public String export() {
        Chronicle chronicle = new Chronicle(history.timeline(), new ActivityLog(workspace.activityFile()).entries());
        return ScriptExport.of(chronicle, jobs.scope(cancellation).catalog()).text();
    }

    /** Writes a script to a file that appears only when complete. */
    public void save(String script, Path file) {
        workspace.checkWritable(file, "script");
        WholeFile.write(file, part -> Files.writeString(part, script));
    }

    /**
     * Checks a whole script, and then replays it. A failure names its line, and the lines before it stay done.
     *
     * @param results is shown which line begins, and then what it gave, which is closed afterwards
     * @return what was done, and how many answers were held back
     */
    public Result run(Path script, RunOptions options, Consumer<Result> results) {

        Journal journal = new Journal(
                workspace, history.branch(), script.toAbsolutePath().normalize().toString());
        return replay(journal, script.toString(), () -> ScriptReader.read(script), options, results);
    }

    /** The same for the text of a script. A run resumes the last one of the same name, and never that of a file. */
    public Result run(String name, String script, RunOptions options, Consumer<Result> results) {
        Journal journal = new Journal(workspace, history.branch(), "named " + name);
        return replay(journal, name, () -> ScriptReader.read(script), options, results);
    }

    private Result replay(
            Journal journal, String name, Supplier<Script> script, RunOptions options, Consumer<Result> results) {
        history.checkMay("run a script");
        Replay replay = new Replay(
                jobs,
                (catalog, substitution) -> new LineActions(weft, history, catalog, substitution::sources, cancellation),
                journal,
                cancellation);
        return new Result(replay.run(
                name,
                script,
                new Replay.Start(options.tables(), options.resume(), options.from()),
                answer -> results.accept(new Result(answer))));
    }

    /**
     * The earlier workflows of any branch that fit a query, best first, each with the lines that it offers.
     *
     * @param query SQL, or the name of a table or view
     */
    public Result suggest(String query, int limit) {
        return new Result(suggestions().list(query, limit));
    }

    /** The script of one of them, by its rank from 1. */
    public String suggestedScript(String query, int rank) {
        return suggestions().script(query, rank);
    }

    private WorkflowSuggestions suggestions() {
        return new WorkflowSuggestions(jobs, cancellation);
    }
}
