package dev.weft.mediator.writeback;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.answer.Unsettled;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Change.WriteBack.Stage;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.job.Job;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Records a write to a store, in a step just before its commit and one after. Between them an answer is read as
 * whichever of its two forms the store bears out, so a kill leaves every query right.
 */
record WriteSteps(History history) {
    /** Fails, and so stops the commit, if the plan's corrections have been changed or undone meanwhile. */
    Optional<Step> begin(Job job, WritePlan plan) {
        if (plan.open().isEmpty()) {
            return Optional.empty();
        }
        Change change = Change.WriteBack.of(
                plan.source(), Stage.BEGUN, plan.openCells(), plan.successors(job.session(), expected -> expected));
        return history.save(now -> {
            if (!plan.holdsUnder(now.answers())) {
                throw new WeftException(
                        ErrorCode.WRITE_FAILED,
                        "The corrections of " + plan.source()
                                + " changed meanwhile, so nothing was written. Run write-back again.");
            }
            return Optional.of(change);
        });
    }

    /** Takes the tables as they are read after the commit. */
    Step end(Job job, WritePlan plan) {
        return end(
                plan.source(),
                plan.openCells(),
                plan.successors(job.session(), expected -> job.catalog().schema(expected.name())));
    }

    /** Whether a write to the source began, and its end is not recorded. */
    static boolean isUnsettled(String source, Answers answers) {
        return WritePlan.tablesOf(source, answers).stream().anyMatch(table -> isUnsettled(answers.of(table)));
    }

    /** Records the end of such a write, by what the source holds. */
    Step settle(Job job, String source) {
        Answers answers = job.inForce().answers();
        Map<SavedAnswer, SavedAnswer> landed = new LinkedHashMap<>();
        for (TableName table : WritePlan.tablesOf(source, answers)) {
            if (isUnsettled(answers.of(table)) && job.catalog().tables(source).contains(table)) {
                landed.putAll(Unsettled.landed(
                        WritePlan.stored(job, table), job.catalog().schema(table), answers.of(table)));
            }
        }
        long cells = landed.entrySet().stream()
                .filter(it -> it.getKey().cell().isCorrection()
                        && !it.getValue().cell().isCorrection())
                .count();
        return end(source, (int) cells, landed);
    }

    private Step end(String source, int cells, Map<SavedAnswer, SavedAnswer> successors) {
        return history.save(now -> Optional.of(Change.WriteBack.of(source, Stage.DONE, cells, successors)))
                .orElseThrow();
    }

    private static boolean isUnsettled(List<SavedAnswer> answers) {
        return answers.stream().anyMatch(answer -> answer.written() != null);
    }
}
