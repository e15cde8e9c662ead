package dev.weft.mediator.replay;

import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.workflow.CellLine;
import dev.weft.mediator.workflow.LabelLine;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The work that a script's lines call for. Corrections that follow each other are one task, as are labels of one match. */
final class Tasks {
    record Task(List<Line> lines, Supplier<Answer> action) {}

    private final Actions actions;
    private final AnswerReplay answers;
    private final Rehearsal rehearsal;
    private final Catalog catalog;
    private final List<Task> all = new ArrayList<>();
    private List<CellLine> cells = List.of();
    private List<LabelLine> labels = List.of();

    Tasks(Actions actions, AnswerReplay answers, Rehearsal rehearsal, Catalog catalog) {
        this.actions = actions;
        this.answers = answers;
        this.rehearsal = rehearsal;
        this.catalog = catalog;
    }

    List<Task> all() {
        return all;
    }

    /** Checks a line, which is given as it was typed and with its parameters filled in. */
    void add(Line typed, Line filled) {
        if (typed.verb() == Verb.CORRECT) {
            CellLine cell = CellLine.read(filled, catalog);
            if (!follows(Verb.CORRECT)) {
                List<CellLine> batch = new ArrayList<>();
                begin(filled, () -> answers.correct(batch));
                cells = batch;
            }
            cells.add(cell);
        } else if (typed.verb() == Verb.LABEL) {
            LabelLine label = LabelLine.read(filled);
            if (!follows(Verb.LABEL) || !labels.get(0).match().equalsIgnoreCase(label.match())) {
                List<LabelLine> batch = new ArrayList<>();
                begin(filled, () -> answers.label(batch));
                labels = batch;
            }
            labels.add(label);
        } else {
            begin(filled, actions.of(filled));
        }
        all.get(all.size() - 1).lines().add(typed);
    }

    private boolean follows(Verb verb) {
        return !all.isEmpty() && all.get(all.size() - 1).lines().get(0).verb() == verb;
    }

    private void begin(Line filled, Supplier<Answer> action) {
        rehearsal.check(filled);
        all.add(new Task(new ArrayList<>(), action));
    }
}
