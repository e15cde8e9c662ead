package dev.weft.cli;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.CellQuestion;
import dev.weft.mediator.Review;
import dev.weft.mediator.Weft;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows the questions of a review one by one, and acts on a key for each. */
final class ReviewDialogue {

    private static final Duration PATIENCE_OF_A_PERSON = Duration.ofMillis(400);

    /** A script gets the same questions on a slow machine as on a quick one. */
    private static final Duration PATIENCE_OF_A_SCRIPT = Duration.ofDays(1);

    private static final int WIDTH = 78;
    private static final String INDENT = " ".repeat(14);

    private final Console console;
    private final Keystrokes keys;
    private final Dialogue dialogue;
    private int asked;

    ReviewDialogue(Console console, Keystrokes keys) {
        this.console = console;
        this.keys = keys;
        this.dialogue = new Dialogue(console, keys, "weft review ask");
    }

    void run(Weft weft, String query, double budget) {
        try (dialogue;
                Review review = weft.review(query, budget, dialogue.leaving())) {
            review.notes().forEach(console::tell);
            String ending;
            try {
                ending = dialogue.untilLeft(() -> askAll(review)).orElse(Dialogue.GO_ON);
            } finally {
                if (asked > 0) {
                    console.tell("\n" + String.join("\n", review.gain()));
                }
            }
            console.tell(ending);
        }
    }

    /** Says why there are no more questions, unless the person left. */
    private Optional<String> askAll(Review review) {
        while (true) {
            Optional<CellQuestion> question =
                    review.next(keys.isPerson() ? PATIENCE_OF_A_PERSON : PATIENCE_OF_A_SCRIPT);
            if (question.isEmpty()) {
                return Optional.of(
                        review.budget() <= 0
                                ? "The budget is spent."
                                : "No " + (asked > 0 ? "other " : "") + "cell is worth asking for a budget of "
                                        + number(review.budget()) + ".");
            }
            asked++;
            show(question.get(), review.budget());
            String choices =
                    (question.get().hasSuggestion() ? "  [a]ccept" : "") + "  [k]eep  [t]ype a value  [x] NULL  [s]kip";
            if (!dialogue.ask(choices, key -> act(key, review, question.get()))) {
                return Optional.empty();
            }
        }
    }

    /** Does what a key asks for, and says what that was. */
    private String act(String key, Review review, CellQuestion question) {
        switch (key) {
            case "a", "y" -> {
                if (!question.hasSuggestion()) {
                    throw invalidArgument("There is no suggestion to accept.");
                }
                review.answer(question.suggestion());
                return "Saved " + quoted(question.suggestion()) + ".";
            }
            case "k" -> {
                review.answer(question.value());
                return "Kept " + quoted(question.value()) + ".";
            }
            case Keystrokes.TYPE -> {
                String typed = keys.value().orElseThrow(() -> invalidArgument("No value was typed."));
                return "Saved " + quoted(review.answerAsTyped(typed)) + ".";
            }
            case "x" -> {
                review.answer(null);
                return "Saved NULL.";
            }
            case "s" -> {
                return "Skipped.";
            }
            default -> throw invalidArgument("'" + key + "' is not one of the keys a, k, t, x, s and q.");
        }
    }

    private void show(CellQuestion question, double budget) {
        dialogue.print("");
        dialogue.print(asked + ". " + question.table() + "." + question.column() + " in row " + question.row() + "   ("
                + (question.cost() == 1 ? "" : "costs " + number(question.cost()) + ", ") + number(budget)
                + " left to spend)");
        StringBuilder line = new StringBuilder("  its row     ");
        question.context().forEach((column, value) -> {
            String cell = column + ": " + (value == null ? "NULL" : value) + "   ";
            if (line.length() > INDENT.length() && line.length() + cell.length() > WIDTH) {
                dialogue.print(line.toString().stripTrailing());
                line.replace(0, line.length(), INDENT);
            }
            line.append(cell);
        });
        if (!question.context().isEmpty()) {
            dialogue.print(line.toString().stripTrailing());
        }
        dialogue.print("  value       " + quoted(question.value()));
        dialogue.print("  why         " + question.why() + " (" + Math.min(99, Math.round(100 * question.error()))
                + "% likely wrong)");
        dialogue.print("  suggestion  " + (question.hasSuggestion() ? quoted(question.suggestion()) : "none"));
        dialogue.print("  impact      " + number(question.impact()) + (question.impact() == 1 ? " use" : " uses")
                + " in the result");
    }

    private static String quoted(@Nullable String value) {
        return value == null ? "NULL" : "'" + value + "'";
    }

    private static String number(double value) {
        return BigDecimal.valueOf(value)
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
