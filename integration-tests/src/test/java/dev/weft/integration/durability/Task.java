package dev.weft.integration.durability;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** One thing that a user does to a {@link Shop}. No two tasks of a test share a number. */
record Task(Kind kind, int number) {
    enum Kind {
        /** Corrects the score of the person with the task's number. */
        CELL,
        /** Saves a worksheet of several pairs. */
        PAIRS,
        PROFILE,
        REFRESH,
        ADD
    }

    static Task parse(String line) {
        return new Task(
                Kind.valueOf(StringUtils.substringBefore(line, " ")),
                Integer.parseInt(StringUtils.substringAfter(line, " ")));
    }

    void run(Weft weft, Path root) {
        Cancellation never = new Cancellation();
        (switch (kind) {
                    case CELL -> weft.correct("shop.people", "" + number, "score", "" + Shop.corrected(number), never);
                    case PAIRS ->
                        weft.matches(Progress.NONE, never)
                                .labeller("same", Optional.of(name()))
                                .answerWorksheet(root.resolve(Shop.SHEET));
                    case PROFILE -> weft.profile(List.of("shop"), true, Progress.NONE, never);
                    case REFRESH ->
                        weft.views(Progress.NONE, never)
                                .refresh(Optional.empty(), false)
                                .orFail();
                    case ADD -> weft.add(name(), root.resolve(Shop.SHEET).toString(), never);
                })
                .close();
    }

    /** What the person or the source that it brings is called. */
    String name() {
        return "task" + number;
    }

    @Override
    public String toString() {
        return kind + " " + number;
    }
}
