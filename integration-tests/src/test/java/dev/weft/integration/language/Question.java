package dev.weft.integration.language;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One query of a topic file. A line that starts with {@code @} is a frame, and each line after it takes the place of
 * its {@code ...}. A line may start with {@code fails:}, if PostgreSQL gives an error, with {@code refused:}, if
 * PostgreSQL answers and Weft says that it cannot, or with {@code local:}, if it reads a table and Trino cannot answer
 * all of it.
 */
record Question(String frame, String line, Outcome outcome, boolean staysLocal) {
    enum Outcome {
        ANSWERED,
        FAILS,
        REFUSED
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(Question.class, name), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Question> all() {
        return Stream.of(
                        "text",
                        "patterns",
                        "numbers",
                        "casts",
                        "formats",
                        "time",
                        "arrays",
                        "json",
                        "aggregates",
                        "queries")
                .flatMap(topic -> of(topic).stream())
                .toList();
    }

    private static List<Question> of(String topic) {
        List<Question> questions = new ArrayList<>();
        String frame = "...";
        for (String line : resource(topic + ".txt").lines().toList()) {
            if (line.startsWith("@")) {
                frame = line.substring(1).strip();
            } else if (!line.isBlank() && !line.startsWith("--")) {
                Outcome outcome = line.startsWith("fails:")
                        ? Outcome.FAILS
                        : line.startsWith("refused:") ? Outcome.REFUSED : Outcome.ANSWERED;
                questions.add(new Question(
                        frame, line.replaceFirst("^(fails|refused|local): *", ""), outcome, line.startsWith("local:")));
            }
        }
        return questions;
    }

    /** Questions of one frame that {@link #isColumns}, as one. */
    static Question together(List<Question> questions) {
        String columns = questions.stream().map(Question::line).collect(Collectors.joining(", "));
        return new Question(questions.get(0).frame, columns, Outcome.ANSWERED, false);
    }

    String sql() {
        return frame.replace("...", line);
    }

    /** Whether the line only lists columns, which could stand beside any others of its frame. */
    boolean isColumns() {
        return outcome == Outcome.ANSWERED
                && frame.contains("... FROM")
                && !line.matches("id, .*|.*(unnest|_to_table|generate_|regexp_matches).*");
    }

    /** Whether the outermost query has an ORDER BY. */
    boolean isOrdered() {
        String sql = sql();
        int clause = sql.lastIndexOf("ORDER BY");
        return clause >= 0
                && sql.substring(clause)
                                .chars()
                                .map(each -> each == '(' ? 1 : each == ')' ? -1 : 0)
                                .sum()
                        == 0;
    }
}
