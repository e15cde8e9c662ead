package dev.weft.mediator.workflow;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.labels.MatchRows;
import dev.weft.mediator.labels.SeenMarks;
import dev.weft.mediator.labels.Vote;
import dev.weft.mediator.workflow.script.CommandCall;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Verb;
import dev.weft.mediator.workflow.script.Written;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@code label} line.
 *
 * @param ids those of its two rows
 * @param seen hashes of their cells
 * @param same null takes the person's earlier answer back
 */
public record LabelLine(
        int number,
        String match,
        List<String> ids,
        List<String> seen,
        @Nullable Boolean same,
        Optional<String> by) {
    static Line of(String match, PairAnswer answer) {
        return Line.of(
                Verb.LABEL,
                String.join(
                        " ",
                        SqlNames.identifier(match),
                        Written.value(answer.left().id()),
                        Written.value(answer.right().id()),
                        answer.word(),
                        "by=" + Written.text(answer.by()),
                        "seen="
                                + Written.list(List.of(
                                        Written.text(answer.left().marks()),
                                        Written.text(answer.right().marks())))),
                "");
    }

    public static LabelLine read(Line line) {
        CommandCall call = line.call();
        List<String> seen = call.list("seen").stream().map(LabelLine::checked).toList();
        if (seen.size() != 2) {
            throw invalidArgument(
                    "label needs seen= for both rows, as an export writes it. `weft match say` gives a new label.");
        }
        Boolean same = switch (call.argument(3).toLowerCase(Locale.ROOT)) {
            case "yes" -> Boolean.TRUE;
            case "no" -> Boolean.FALSE;
            case "withdrawn" -> null;
            default -> throw invalidArgument("A label is yes, no or withdrawn.");
        };
        return new LabelLine(
                line.number(),
                call.argument(0),
                List.of(call.argument(1), call.argument(2)),
                seen,
                same,
                call.text("by"));
    }

    static String checked(String marks) {
        if (!SeenMarks.canRead(marks)) {
            throw invalidArgument("Its seen= is damaged. Export the script again.");
        }
        return marks;
    }

    /** The vote, if both of its rows are recognised. */
    public Optional<Vote> on(MatchRows rows, String author) {
        return rows.recognise(ids, seen).map(pair -> new Vote(pair, by.orElse(author), same));
    }
}
