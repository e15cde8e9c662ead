package dev.weft.web.page.review;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.CellQuestion;
import dev.weft.mediator.Result;
import dev.weft.mediator.Review;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.page.Htmx;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import dev.weft.web.page.curation.Sittings;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** The form that starts a review, and its questions. */
public final class ReviewPages {
    public static final int LARGEST_BUDGET = ReviewSitting.MOST_QUESTIONS;

    private static final double USUAL_BUDGET = 30;
    private static final int LONGEST_NAME = 60;

    private final Sittings sittings;

    /** The form's state. It has ended if the URL names a sitting that is no longer open. */
    public record Start(String query, String budget, boolean hasEnded, boolean mayWrite) {
        /** A field of one line would join the lines of SQL. */
        public boolean isSql() {
            return query.length() > LONGEST_NAME || query.lines().count() > 1;
        }
    }

    private ReviewPages(Sittings sittings) {
        this.sittings = sittings;
    }

    public static void route(Routes routes, Sittings sittings) {
        ReviewPages pages = new ReviewPages(sittings);
        routes.get("/review", pages::page);
        routes.get("/review/cleanliness", pages::cleanliness);
        routes.post("/review/start", pages::start);
        routes.post("/review/answer", pages::answer);
    }

    private View page(Call call) {
        Optional<ReviewSitting> sitting = sittings.of(call, ReviewSitting.class);
        if (sitting.isPresent()) {
            ReviewScreen screen = sitting.get().screen(call.whole("at").orElse(Integer.MAX_VALUE));
            return new View.Page("Review", "/review", "review/page.jte", screen);
        }
        Start form = new Start(
                call.one("query").orElse(""),
                BigDecimal.valueOf(budget(call)).stripTrailingZeros().toPlainString(),
                call.one("sitting").isPresent(),
                call.caller().mayWrite());
        return new View.Page("Review", "/review", "review/start.jte", form);
    }

    private static double budget(Call call) {
        double budget = call.number("budget").orElse(USUAL_BUDGET);
        if (!(budget > 0 && budget <= LARGEST_BUDGET)) {
            throw invalidArgument("The budget must be above 0 and at most " + LARGEST_BUDGET + ".");
        }
        return budget;
    }

    private View start(Call call) {
        Sittings.Key key = Sittings.key(call.caller());
        Weft weft = call.weft();
        ReviewScreen.Address address =
                new ReviewScreen.Address(call.required("query").strip(), budget(call), key.id());
        String title = "Prepare a review" + (address.query().length() > LONGEST_NAME ? "" : " of " + address.query());
        return JobPages.start(call, title, address.question(1), (progress, cancellation) -> {
            sittings.add(key, ReviewSitting.open(weft, address, progress, cancellation));
            return Result.done(List.of());
        });
    }

    private View answer(Call call) {
        Optional<ReviewSitting> sitting = sittings.of(call, ReviewSitting.class);
        if (sitting.isEmpty()) {
            return new View.Redirect(
                    Urls.of("/review", "query", call.required("query"), "budget", budget(call)),
                    List.of("That review had ended, so this answer was not saved. All earlier answers were."));
        }
        int number = call.whole("at").orElse(0);
        String choice = call.required("answer");
        // Only the turn is wanted. A reload in the middle of an answer must not stop it from being saved.
        call.cancellation().check();
        ReviewScreen next = choice.equals("skip")
                ? sitting.get().after(number)
                : sitting.get().answer(number, (review, question) -> save(call, choice, review, question));
        Htmx.showUrl(call.context(), next.address().question(next.number()));
        return new View.Part("review/sitting.jte", next);
    }

    private static void save(Call call, String choice, Review review, CellQuestion question) {
        switch (choice) {
            case "accept" -> {
                if (!question.hasSuggestion()) {
                    throw invalidArgument("There is no suggestion to accept.");
                }
                review.answer(question.suggestion());
            }
            case "keep" -> review.answer(question.value());
            case "null" -> review.answer(null);
            case "type" ->
                review.answerAsTyped(call.one("value")
                        .orElseThrow(() ->
                                invalidArgument("Type a value, or choose NULL. Two apostrophes are the empty text.")));
            default -> throw invalidArgument("The answer must be accept, keep, type, null or skip.");
        }
    }

    private View cleanliness(Call call) {
        return new View.Part(
                "review/cleanliness.jte",
                sittings.of(call, ReviewSitting.class)
                        .orElseThrow(() -> invalidArgument("This review has ended."))
                        .measure(call.cancellation()));
    }
}
