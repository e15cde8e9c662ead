package dev.weft.integration.language;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * One query of a topic file. A line that starts with {@code @} is a frame, and each line after it takes the place of
 * its {@code ...}. A line may start with {@code fails:}, if PostgreSQL gives an error, or with {@code refused:}, if
 * PostgreSQL answers and Weft says that it cannot.
 */
record Question(String sql, Outcome outcome) {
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

    static List<Question> of(String topic) {
        List<Question> questions = new ArrayList<>();
        String frame = "...";
        for (String line : resource(topic + ".txt").lines().toList()) {
            if (line.startsWith("@")) {
                frame = line.substring(1).strip();
            } else if (!line.isBlank() && !line.startsWith("--")) {
                Outcome outcome = line.startsWith("fails:")
                        ? Outcome.FAILS
                        : line.startsWith("refused:") ? Outcome.REFUSED : Outcome.ANSWERED;
                questions.add(
                        new Question(frame.replace("...", line.replaceFirst("^(fails|refused): *", "")), outcome));
            }
        }
        return questions;
    }

    /** Whether the outermost query has an ORDER BY. */
    boolean isOrdered() {
        int clause = sql.lastIndexOf("ORDER BY");
        return clause >= 0
                && sql.substring(clause)
                                .chars()
                                .map(each -> each == '(' ? 1 : each == ')' ? -1 : 0)
                                .sum()
                        == 0;
    }
}
