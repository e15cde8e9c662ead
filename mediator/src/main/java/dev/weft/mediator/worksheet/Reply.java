package dev.weft.mediator.worksheet;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.nio.file.Path;
import java.util.Map;

/**
 * One line of a worksheet that came back.
 *
 * @param place the line, or the sheet and row
 * @param answer as it stands in the file, perhaps blank
 * @param isExact whether a sheet stores the answer as a number or date, and not as text
 * @param cells all of the line, by the names of the columns in lower case. Any but the two above may be gone.
 */
public record Reply(
        Path file, String place, QuestionId question, String answer, boolean isExact, Map<String, String> cells) {
    /** The failure of the whole worksheet for a fault of this line. */
    public WeftException refusal(String problem) {
        return refusal(file, place, problem);
    }

    static WeftException refusal(Path file, String place, String problem) {
        return new WeftException(
                ErrorCode.INVALID_ARGUMENT, file + ", " + place + ": " + problem + " No answer was saved.");
    }
}
