package dev.weft.mediator.replay;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.history.History;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.labels.MatchRows;
import dev.weft.mediator.labels.Vote;
import dev.weft.mediator.matching.OpenMatch;
import dev.weft.mediator.matching.Voting;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.workflow.CellLine;
import dev.weft.mediator.workflow.CellReplay;
import dev.weft.mediator.workflow.LabelLine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Saves a script's corrections or labels that follow each other as one step, and counts those that are held back. */
final class AnswerReplay {
    private final Jobs jobs;
    private final Cancellation cancellation;
    private final List<CellLine> script;
    private int heldBack;

    /** Takes all corrections of the script. */
    AnswerReplay(Jobs jobs, List<CellLine> script, Cancellation cancellation) {
        this.script = script;
        this.jobs = jobs;
        this.cancellation = cancellation;
    }

    int heldBack() {
        return heldBack;
    }

    Answer correct(List<CellLine> lines) {
        List<String> notes = new ArrayList<>();
        try (Job job = jobs.start(cancellation)) {
            List<Answering.Given> given =
                    new CellReplay(job.readings(), job.quality(), job.session(), notes::add).fitting(lines, script);
            heldBack += notes.size();
            Answering.Saved saved = jobs.answering(job).save(given);
            notes.add(saved.step()
                    .map(step ->
                            "Saved " + Plurals.count(saved.answers().size(), "answer") + " as step " + step.id() + ".")
                    .orElse("There is no new answer to save."));
        }
        return Answer.done(notes);
    }

    /** The lines are of one match. */
    Answer label(List<LabelLine> lines) {
        History history = jobs.history();
        OpenMatch match = OpenMatch.read(jobs, lines.get(0).match(), Progress.NONE, cancellation);
        MatchRows rows = match.rows();
        List<String> notes = new ArrayList<>();
        Map<List<Object>, Vote> last = new LinkedHashMap<>();
        for (LabelLine line : lines) {
            line.on(rows, history.author())
                    .ifPresentOrElse(
                            vote -> last.put(List.of(vote.pair(), vote.by().toLowerCase(Locale.ROOT)), vote),
                            () -> notes.add(
                                    "Line " + line.number() + ": the label on rows " + String.join(" and ", line.ids())
                                            + " is held back, since they cannot both be recognised."));
        }
        heldBack += notes.size();
        notes.addAll(new Voting(history, match.name()).save(List.copyOf(last.values()), rows));
        return Answer.done(notes);
    }
}
