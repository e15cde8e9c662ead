package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.labels.TypedIds;
import dev.weft.mediator.matching.MatchListings;
import dev.weft.mediator.matching.MatchLookup;
import dev.weft.mediator.matching.OpenMatch;
import java.util.Optional;

/**
 * Finds the rows that stand for one thing, and learns from a few answers.
 *
 * <pre>{@code
 * Matches matches = weft.matches(Progress.NONE, new Cancellation());
 * matches.create(MatchRequest.of("same", "crm.customers", "lake.leads")).close();
 * Labeller labeller = matches.labeller("same", Optional.empty());
 * for (PairQuestion question : labeller.questions(AskOptions.of(10)).questions()) {
 *     labeller.answer(question.id(), areTheSame(question));
 * }
 * Result pairs = matches.show("same", false);
 * }</pre>
 */
public final class Matches {
    private final Jobs jobs;
    private final Queries queries;
    private final History history;
    private final SqlOptions options;
    private final Cancellation cancellation;

    Matches(Jobs jobs, Progress progress, Cancellation cancellation) {
        this.jobs = jobs;
        this.queries = new Queries(jobs);
        this.history = jobs.history();
        this.options = SqlOptions.DEFAULT.withProgress(progress);
        this.cancellation = cancellation;
    }

    /** Runs the {@code CREATE MATCH} statement for a request, and says what it found. */
    public Result create(MatchRequest request) {
        history.inForce()
                .named(request.name())
                .filter(old -> old.kind() == Definition.Kind.MATCH && !request.replaces())
                .ifPresent(old -> {
                    throw new WeftException(
                            ErrorCode.ALREADY_EXISTS,
                            "The match " + old.name() + " already exists. --replace changes it, and keeps its labels.");
                });
        return new Result(queries.run(request.statement(jobs.scope(cancellation).catalog()), options, cancellation));
    }

    /** The matches in force, learned or written by hand. */
    public Result list() {
        return new Result(MatchListings.matches(history.inForce()));
    }

    /** Every pair of every cluster, alone or with the columns of both rows. A learned match first learns from new answers. */
    public Result show(String name, boolean withColumns) {
        return new Result(jobs.timed(
                options.timeout(),
                cancellation,
                timer -> jobs.inJob(options.forJob(), timer, job -> MatchListings.pairs(job, name, withColumns))));
    }

    /** The pairs that a learned match probably has wrong, whether it has them or lacks them. */
    public Result doubts(String name) {
        return new Result(MatchListings.doubts(open(name)));
    }

    /** A stretch of the pairs of any match, the likeliest first, each with its evidence. */
    public PairPage pairs(String name, int skipped, int most) {
        Definition match = MatchLookup.named(name, history.inForce());
        PairPages pages = new PairPages(skipped, most);
        return MatchLookup.isLearned(match)
                ? pages.found(open(name))
                : pages.written(match.name(), sql -> queries.run(sql, options, cancellation));
    }

    /** The same of the {@link #doubts}. */
    public PairPage doubtfulPairs(String name, int skipped, int most) {
        return new PairPages(skipped, most).doubtful(open(name));
    }

    /** What a learned match compares, what it has found, and how good that probably is. */
    public Result status(String name) {
        return new Result(MatchListings.status(open(name)));
    }

    /** Why two rows are a pair or are none, column by column. */
    public Result why(String name, String leftId, String rightId) {
        OpenMatch match = open(name);
        return new Result(MatchListings.why(match, new TypedIds(match.rows()).exactly(leftId, rightId)));
    }

    /** Each person's latest answer on each pair, and whether it applies. */
    public Result labels(String name) {
        return new Result(MatchListings.labels(open(name)));
    }

    /** What asks about a learned match and takes answers, as a person or else as the user who runs Weft. */
    public Labeller labeller(String name, Optional<String> by) {
        return new Labeller(
                jobs, MatchLookup.learned(name, history.inForce()).name(), by, options.progress(), cancellation);
    }

    private OpenMatch open(String name) {
        return OpenMatch.read(jobs, name, options.progress(), cancellation);
    }
}
