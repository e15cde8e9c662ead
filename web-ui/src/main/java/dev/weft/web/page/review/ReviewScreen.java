package dev.weft.web.page.review;

import dev.weft.mediator.CellQuestion;
import dev.weft.mediator.PairQuestion.Piece;
import dev.weft.mediator.Review;
import dev.weft.web.page.Urls;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One question of a review, or its end, and the gain so far.
 *
 * @param sql gives the result that is reviewed
 * @param number of the question, from 1
 * @param turn is empty at the end
 * @param left of the budget
 */
public record ReviewScreen(
        Address address,
        String sql,
        int number,
        Optional<Review.Turn> turn,
        Review.Tally tally,
        double left,
        Cleanliness cleanliness,
        List<String> notes) {
    /** What a review's URLs hold. The query and the budget let it begin anew once the sitting has ended. */
    public record Address(String query, double budget, String sitting) {
        public String question(int number) {
            return Urls.of("/review", "query", query, "budget", budget, "sitting", sitting, "at", number);
        }

        public String answer(int number) {
            return Urls.of("/review/answer", "query", query, "budget", budget, "sitting", sitting, "at", number);
        }
    }

    /**
     * The mean cleanliness of the query's result, where it is known.
     *
     * @param isBehind whether answers have come since it was measured
     */
    public record Cleanliness(String sitting, OptionalDouble before, OptionalDouble now, boolean isBehind) {}

    public static Difference difference(CellQuestion question) {
        String value = Objects.requireNonNullElse(question.value(), "");
        String suggestion = Objects.requireNonNullElse(question.suggestion(), "");
        return question.value() == null || question.suggestion() == null
                ? new Difference(List.of(new Piece(value, false)), List.of(new Piece(suggestion, false)))
                : Difference.of(value, suggestion);
    }

    /** What the field for typing starts with. The bare word NULL would be read as no value. */
    public static String draft(Review.Turn turn) {
        return turn.answer()
                .map(Review.Answer::value)
                .or(() -> Optional.ofNullable(turn.question().value()))
                .map(value -> value.equals("NULL") ? "'NULL'" : value)
                .orElse("");
    }
}
