package dev.weft.web.page.review;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.CellQuestion;
import dev.weft.mediator.Review;
import dev.weft.mediator.Weft;
import dev.weft.web.page.curation.Sitting;
import dev.weft.web.page.review.ReviewScreen.Address;
import dev.weft.web.page.review.ReviewScreen.Cleanliness;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/** A review between requests. A question keeps its number, so an answer finds it from any tab and at any time. */
final class ReviewSitting implements Sitting {
    static final int MOST_QUESTIONS = 500;

    /** How long the next question waits for what the last answer teaches. */
    private static final Duration PATIENCE = Duration.ofMillis(120);

    private final Address address;
    private final Review review;
    private final Cancellation ending;
    private final OptionalDouble before;
    private final AtomicBoolean isMeasuring = new AtomicBoolean();
    private OptionalDouble now;
    private int saves;
    private int measuredSaves;
    private boolean isOver;

    private ReviewSitting(Address address, Review review, Cancellation ending, OptionalDouble before) {
        this.address = address;
        this.review = review;
        this.ending = ending;
        this.before = before;
        this.now = before;
        this.isOver = review.next(PATIENCE).isEmpty();
    }

    /** The cancellation stops only the opening, since the review outlives it. */
    static ReviewSitting open(Weft weft, Address address, Progress progress, Cancellation cancellation) {
        Cancellation ending = new Cancellation();
        try (Cancellation.Registration ignored = cancellation.forwardTo(ending)) {
            progress.update("Choosing the cells that matter most", 0, 0);
            Review review = weft.review(address.query(), address.budget(), ending);
            progress.update("Measuring how clean the result is", 0, 0);
            return new ReviewSitting(address, review, ending, cleanliness(review, ending));
        }
    }

    /** A query that fails on a dirty value has no result to measure, and needs its review all the more. */
    private static OptionalDouble cleanliness(Review review, Cancellation cancellation) {
        try {
            return review.cleanliness(cancellation);
        } catch (WeftException e) {
            cancellation.check();
            return OptionalDouble.empty();
        }
    }

    /** A question by its number, or else the nearest that there is. */
    synchronized ReviewScreen screen(int wanted) {
        int number = Math.max(1, Math.min(wanted, review.asked() + (isOver ? 1 : 0)));
        return new ReviewScreen(
                address,
                review.sql(),
                number,
                number > review.asked() ? Optional.empty() : Optional.of(review.turn(number)),
                review.tally(),
                review.budget(),
                measured(),
                review.notes());
    }

    synchronized ReviewScreen answer(int number, BiConsumer<Review, CellQuestion> answer) {
        if (number < 1 || number > review.asked()) {
            throw invalidArgument("This review has no question " + number + ".");
        }
        review.reopen(number);
        answer.accept(review, review.turn(number).question());
        saves++;
        return after(number);
    }

    synchronized ReviewScreen after(int number) {
        if (number == review.asked()) {
            isOver = number == MOST_QUESTIONS || review.next(PATIENCE).isEmpty();
        }
        return screen(number + 1);
    }

    /** Measures anew, unless that is under way. It takes as long as the query, and so holds no lock. */
    Cleanliness measure(Cancellation cancellation) {
        if (measured().isBehind() && isMeasuring.compareAndSet(false, true)) {
            try {
                int covered = saves();
                record(covered, cleanliness(review, cancellation));
            } finally {
                isMeasuring.set(false);
            }
        }
        return measured();
    }

    private synchronized int saves() {
        return saves;
    }

    private synchronized void record(int covered, OptionalDouble mean) {
        measuredSaves = covered;
        now = mean;
    }

    private synchronized Cleanliness measured() {
        return new Cleanliness(address.sitting(), before, now, measuredSaves < saves);
    }

    @Override
    public void end() {
        ending.cancel();
        synchronized (this) {
            review.close();
        }
    }
}
