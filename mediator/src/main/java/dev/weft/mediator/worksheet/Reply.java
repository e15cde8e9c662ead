package dev.weft.mediator.worksheet;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.WeftException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One line of a worksheet that came back.
 *
 * @param place the line, or the sheet and row
 * @param question empty on a line that a person wrote, which says in other columns what it is about
 * @param answer as it stands in the file, perhaps blank
 * @param isExact whether a sheet stores the answer as a number or date, and not as text
 * @param cells all of the line, by the names of the columns in lower case, with _ for a space. Any but the two above
 *     may be gone.
 */
public record Reply(
        Path file,
        String place,
        Optional<QuestionId> question,
        String answer,
        boolean isExact,
        Map<String, String> cells) {
    /** The text in a column, or "" if there is no such column. */
    public String cell(String column) {
        return cells.getOrDefault(column, "");
    }

    /** Does some work on this line, and makes a {@link #refusal} of any mistake that it finds. */
    public <T> T onLine(Supplier<T> work) {
        try {
            return work.get();
        } catch (WeftException e) {
            e.rethrowIfStopped();
            throw e.code().isCallersMistake() ? refusal(String.valueOf(e.getMessage())) : e;
        }
    }

    /** The failure of the whole worksheet for a fault of this line. */
    public WeftException refusal(String problem) {
        return refusal(file, place, problem);
    }

    static WeftException refusal(Path file, String place, String problem) {
        return invalidArgument(file + ", " + place + ": " + problem + " No answer was saved.");
    }
}
