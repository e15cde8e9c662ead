package dev.weft.mediator.worksheet;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.LineReader;
import dev.weft.adapters.source.LineReader.Line;
import dev.weft.adapters.wording.Plurals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the replies in a worksheet. It needs only the columns {@code question} and {@code answer}, anywhere. Titles,
 * notes and other sheets are passed over, but never a line that may hold an answer.
 */
public final class Worksheet {
    public static final String QUESTION = "question";
    public static final String ANSWER = "answer";

    /** The most questions that a worksheet holds. */
    public static final int MOST_QUESTIONS = 100_000;

    private final Path file;
    private final List<String> naming;
    private final List<Reply> replies = new ArrayList<>();

    /** The latest header of each sheet. Worksheets that were joined have one each. */
    private final Map<String, List<String>> headers = new HashMap<>();

    private Worksheet(Path file, List<String> naming) {
        this.file = file;
        this.naming = naming;
    }

    /** The lines that have a question, answered or not. */
    public static List<Reply> read(Path file, Cancellation cancellation) {
        return read(file, List.of(), cancellation);
    }

    /** The same, with the answered lines that have no question, but say in all of some columns what they are about. */
    public static List<Reply> read(Path file, List<String> naming, Cancellation cancellation) {
        Worksheet worksheet = new Worksheet(file, naming);
        LineReader.installed().read(file, cancellation, worksheet::take);
        if (worksheet.headers.isEmpty()) {
            throw invalidArgument(file + " is no worksheet: no line of it names the columns question and answer"
                    + (naming.isEmpty()
                            ? ". Keep both"
                            : ", or " + String.join(", ", naming) + " and answer. Keep them")
                    + ", and save it as CSV or xlsx.");
        }
        return worksheet.replies;
    }

    /** What to say of a file in which every question is skipped. */
    public static String unanswered(Path file) {
        return file + " has no answers, so nothing was saved.";
    }

    /** What to say of the questions that were skipped, if any were. */
    public static List<String> skipped(int questions) {
        return questions == 0
                ? List.of()
                : List.of("Skipped " + Plurals.count(questions, "question") + " with no answer.");
    }

    private boolean hasNaming(List<String> header) {
        return !naming.isEmpty() && header.containsAll(naming);
    }

    private void take(Line line) {
        List<String> names = line.cells().stream()
                .map(cell -> Notation.trim(cell).toLowerCase(Locale.ROOT).replace(' ', '_'))
                .toList();
        List<String> header = headers.get(line.sheet());
        boolean hasId = names.stream().anyMatch(name -> QuestionId.read(name).isPresent());
        if (!hasId && (names.contains(QUESTION) || hasNaming(names)) && names.contains(ANSWER)) {
            for (String needed : List.of(QUESTION, ANSWER)) {
                if (Collections.frequency(names, needed) > 1) {
                    throw refusal(line, "Two columns are called " + needed + ". Rename one.");
                }
            }
            headers.put(line.sheet(), names);
        } else if (header != null) {
            take(line, header, hasId);
        } else if (hasId) {
            throw refusal(
                    line,
                    "No line above this one names the columns question and answer. Keep both, with the header on top.");
        }
    }

    private void take(Line line, List<String> header, boolean hasId) {
        int answerAt = header.indexOf(ANSWER);
        String word = header.contains(QUESTION) ? Notation.trim(line.cell(header.indexOf(QUESTION))) : "";
        Optional<QuestionId> question = QuestionId.read(word);
        boolean isAnswered = !Notation.trim(line.cell(answerAt)).isEmpty();
        if (question.isPresent() || (isAnswered && !hasId && word.isEmpty() && hasNaming(header))) {
            if (mayHaveSpilled(line, header)) {
                throw refusal(
                        line,
                        "It has more fields than the header. Put an answer that has the delimiter in it"
                                + " in double quotes, and give a column of notes a name.");
            }
            if (replies.size() == MOST_QUESTIONS) {
                throw refusal(line, "A worksheet holds at most " + MOST_QUESTIONS + " questions. Split the file.");
            }
            Map<String, String> cells = new HashMap<>();
            for (int i = 0; i < header.size(); i++) {
                cells.putIfAbsent(header.get(i), line.cell(i));
            }
            boolean isExact = line.exact().contains(answerAt);
            replies.add(new Reply(file, place(line), question, line.cell(answerAt), isExact, cells));
        } else if (hasId) {
            throw refusal(
                    line,
                    "Its question is not in the column question, so its cells have shifted. Put an answer"
                            + " that has the delimiter in it in double quotes.");
        } else if (QuestionId.resembles(word) || isAnswered) {
            throw refusal(
                    line,
                    "Its question is " + (word.isEmpty() ? "missing" : "damaged")
                            + ". Copy it again from the worksheet as Weft wrote it, or delete the line.");
        }
    }

    /** An answer typed with a bare delimiter pushes on what follows it. That shows by itself only if the id follows. */
    private static boolean mayHaveSpilled(Line line, List<String> header) {
        return line.sheet().isEmpty()
                && header.indexOf(ANSWER) > header.indexOf(QUESTION)
                && line.cells().size() > header.size()
                && !line.cell(header.indexOf(ANSWER) + 1).isBlank();
    }

    private WeftException refusal(Line line, String problem) {
        return Reply.refusal(file, place(line), problem);
    }

    private static String place(Line line) {
        return (line.sheet().isEmpty() ? "" : "sheet " + line.sheet() + ", ") + "line " + line.number();
    }
}
