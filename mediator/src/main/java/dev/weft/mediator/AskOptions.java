package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.worksheet.Worksheet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which pairs to ask about.
 *
 * @param secondOpinions whether to ask what others have answered, in place of new pairs
 * @param passed the ids of questions to leave out, as those that were skipped, or are out with someone else
 */
public record AskOptions(int count, boolean secondOpinions, List<String> passed) {
    public AskOptions {
        if (count < 1 || count > Worksheet.MOST_QUESTIONS) {
            throw invalidArgument("Ask for 1 to " + Worksheet.MOST_QUESTIONS + " questions.");
        }
    }

    /** So many new pairs. */
    public static AskOptions of(int count) {
        return new AskOptions(count, false, List.of());
    }

    /** These options, with more questions to leave out. */
    public AskOptions passing(Collection<String> more) {
        return new AskOptions(
                count,
                secondOpinions,
                Stream.concat(passed.stream(), more.stream()).toList());
    }
}
