package dev.weft.mediator.history;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import java.util.List;

/**
 * The whole history at one moment.
 *
 * @param steps oldest first, also those that no branch leads to any more
 * @param branches by name
 */
public record Tree(List<Step> steps, List<Branch> branches) {
    public Branch current() {
        return Branch.current(branches);
    }

    public Timeline timeline(Branch branch) {
        return Timeline.to(branch.head(), steps);
    }

    /** Whether the way to a step leads through another, or that is the start. */
    public boolean leadsThrough(long head, long step) {
        return step == 0 || Timeline.to(head, steps).steps().stream().anyMatch(it -> it.id() == step);
    }

    /** The branch of this name or, for a number, one that would point at that step. */
    public Branch resolve(String branchOrStep) {
        return branchOrStep.matches("\\d{1,18}")
                ? new Branch("step " + branchOrStep, head(Long.parseLong(branchOrStep)), false)
                : Branch.named(branches, branchOrStep);
    }

    /** Where a branch at this step points. A pin lies beside the step at which it was made. */
    long head(long step) {
        return step == 0
                ? 0
                : steps.stream()
                        .filter(it -> it.id() == step)
                        .map(it -> it.isPin() ? it.parent() : it.id())
                        .findFirst()
                        .orElseThrow(() ->
                                invalidArgument("There is no step " + step + ". `weft history --all` lists them."));
    }
}
