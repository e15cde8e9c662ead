package dev.weft.mediator.history;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Makes, switches and deletes branches. None of that makes or loses a step. */
public final class Branching {
    /** Digits alone would read as a step. */
    private static final Pattern NAME = Pattern.compile("(?!\\d+$)[\\p{L}\\d_][\\p{L}\\p{M}\\d_./-]{0,99}");

    private final Path file;

    Branching(Path file) {
        this.file = file;
    }

    /**
     * Makes a branch.
     *
     * @param at the step to begin at; by default, where the current branch is
     * @param switches whether it becomes the current branch
     */
    public Branch create(String name, OptionalLong at, boolean switches) {
        if (!NAME.matcher(name).matches()) {
            throw invalidArgument(
                    "A branch cannot be called '" + name + "'. Use up to 100 letters, digits and _ . / -, beginning"
                            + " with a letter, a digit or _, and not digits alone.");
        }
        return HistoryFile.write(file, history -> {
            List<Branch> all = history.branches();
            Branch.find(all, name).ifPresent(old -> {
                throw new WeftException(
                        ErrorCode.ALREADY_EXISTS,
                        "The branch " + old.name() + " already exists. `weft switch " + old.name() + "` goes to it.");
            });
            long head = at.isPresent()
                    ? new Tree(history.stepsFrom(0), all).head(at.getAsLong())
                    : Branch.current(all).head();
            history.point(name, head);
            if (switches) {
                history.makeCurrent(name);
            }
            history.commit();
            return new Branch(name, head, switches);
        });
    }

    /** Returns the branch as it was before. */
    public Branch switchTo(String name) {
        return HistoryFile.write(file, history -> {
            Branch branch = Branch.named(history.branches(), name);
            if (!branch.isCurrent()) {
                history.makeCurrent(branch.name());
                history.commit();
            }
            return branch;
        });
    }

    /** Forgets a name, and returns the branch that it stood for. */
    public Branch delete(String name) {
        return HistoryFile.write(file, history -> {
            Branch branch = Branch.named(history.branches(), name);
            if (branch.isCurrent()) {
                throw invalidArgument(
                        branch.name() + " is the current branch. Switch to another before you delete it.");
            }
            history.delete(branch.name());
            history.commit();
            return branch;
        });
    }
}
