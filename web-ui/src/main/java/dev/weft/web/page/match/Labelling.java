package dev.weft.web.page.match;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.web.call.BackgroundJob;
import dev.weft.web.call.Call;
import dev.weft.web.page.Htmx;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import dev.weft.web.page.curation.Sittings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes answers on pairs. A form carries its question's id, so an answer is saved even if its sitting has ended. */
public final class Labelling {
    /** How long a person waits on the question's page for Weft to learn, before they are shown its progress. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final Sittings sittings;

    /** The buttons beside a listed pair, with what this person has said of it. */
    public record Vote(MatchAddress address, String question, Optional<Boolean> same) {}

    Labelling(Sittings sittings) {
        this.sittings = sittings;
    }

    /** The page of a question, if the request names an open sitting. */
    Optional<View> page(Call call) {
        return sittings.of(call, MatchSitting.class)
                .map(sitting -> new View.Page(
                        sitting.address().name(),
                        "/matches",
                        "match/page.jte",
                        sitting.screen(call.whole("at").orElse(1))));
    }

    View start(Call call) {
        Sittings.Key key = Sittings.key(call.caller());
        MatchSitting sitting = new MatchSitting(MatchAddress.of(call), key.id(), call.flag("second"));
        BackgroundJob.Work first = learning(call.weft(), sitting, 0);
        return JobPages.start(
                call,
                "Choose questions on " + sitting.address().name(),
                sitting.screen(1).url("/match", 1),
                (progress, cancellation) -> {
                    Result done = first.run(progress, cancellation);
                    sittings.add(key, sitting);
                    return done;
                });
    }

    private BackgroundJob.Work learning(Weft weft, MatchSitting sitting, int after) {
        MatchAddress address = sitting.address();
        return (progress, cancellation) -> {
            sitting.extend(
                    after,
                    weft.matches(progress, cancellation).labeller(address.name(), Optional.of(address.by())),
                    sittings.all(MatchSitting.class));
            return Result.done(List.of());
        };
    }

    View answer(Call call) {
        Optional<MatchSitting> found = sittings.of(call, MatchSitting.class);
        int number = call.whole("at").orElse(0);
        boolean isSkipped = call.required("answer").equals("skip");
        if (!isSkipped) {
            Vote vote = save(call);
            found.ifPresent(sitting -> sitting.answered(number, vote.same()));
        }
        if (found.isEmpty()) {
            return new View.Redirect(
                    MatchAddress.of(call).url("/match"),
                    List.of("All your answers are saved. That run of questions had ended, so start another."));
        }
        return next(call, found.get(), number);
    }

    private View next(Call call, MatchSitting sitting, int number) {
        if (number == sitting.last()) {
            BackgroundJob job = call.jobs()
                    .start(
                            call.caller(),
                            "Learn from the answers on " + sitting.address().name(),
                            sitting.screen(number).url("/match", number + 1),
                            learning(call.weft(), sitting, number));
            if (job.await(PATIENCE).state() != BackgroundJob.State.DONE) {
                return new View.Redirect(Urls.job(job.id()));
            }
        }
        MatchScreen next = sitting.screen(number + 1);
        Htmx.showUrl(call.context(), next.url("/match", next.number()));
        return new View.Part("match/sitting.jte", next);
    }

    /** An answer on a listed pair. The list stays as it is, so that no pair moves from under the pointer. */
    static View say(Call call) {
        return new View.Part("match/vote.jte", save(call));
    }

    private static Vote save(Call call) {
        Optional<Boolean> same = switch (call.required("answer")) {
            case "yes" -> Optional.of(true);
            case "no" -> Optional.of(false);
            case "withdraw" -> Optional.empty();
            default -> throw invalidArgument("The answer must be yes, no or withdraw.");
        };
        Vote vote = new Vote(MatchAddress.of(call), call.required("question"), same);
        MatchPages.matches(call)
                .labeller(vote.address.name(), Optional.of(vote.address.by()))
                .answer(vote.question, same.orElse(null));
        return vote;
    }
}
