package dev.weft.mediator.history;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import java.util.List;
import java.util.Optional;

/**
 * A name for a step, which moves on with each step that is saved on it.
 *
 * @param head that step, or 0 before the first
 */
public record Branch(String name, long head, boolean isCurrent) {
    /** The one branch of a new history. */
    static final Branch FIRST = new Branch("main", 0, true);

    static Branch current(List<Branch> all) {
        return all.stream()
                .filter(Branch::isCurrent)
                .findFirst()
                .orElseThrow(() -> new WeftException(
                        ErrorCode.BAD_WORKSPACE, "The history has no current branch. `weft switch NAME` chooses one."));
    }

    /** The one that is called so in any case. */
    static Optional<Branch> find(List<Branch> all, String name) {
        return all.stream().filter(it -> it.name.equalsIgnoreCase(name)).findFirst();
    }

    static Branch named(List<Branch> all, String name) {
        return find(all, name)
                .orElseThrow(() -> invalidArgument("There is no branch " + name + "."
                        + Suggestion.didYouMean(
                                name, all.stream().map(Branch::name).toList())
                        + " `weft branch` lists them, and `weft branch NAME` makes one."));
    }
}
