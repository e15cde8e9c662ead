package dev.weft.mediator.view;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.detect.ScoreFields;
import dev.weft.cleaning.lineage.Impacts;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.Input;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.delta.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * What it would cost to review a view again after its sources changed: the answers that no longer hold, and the suspect
 * cells behind its new rows. The second needs the tables scored, so it is counted only where it may matter.
 */
final class NewReview {
    private static final double LEAST_NEW_SHARE = 0.1;
    private static final double SUSPECT = 0.5;

    /** A larger table is scored for this only if someone has reviewed it. */
    private static final long QUICKLY_SCORED = 100_000;

    private final Definition view;
    private final ViewJob job;

    NewReview(Definition view, ViewJob job) {
        this.view = view;
        this.job = job;
    }

    /** The cost, if it is above the limit. */
    Optional<ReviewOffer> offer(Build before, Build after, Outcome outcome) {
        List<TableName> changed = after.basis().marked().stream()
                .filter(marked -> marked.input().kind() == Input.Kind.ROWS)
                .filter(marked -> marked.mark().equals(InputMarks.UNKNOWN)
                        || !before.basis().marked().contains(marked))
                .map(marked -> requireNonNull(marked.input().table()))
                .toList();
        if (changed.isEmpty() || outcome instanceof Outcome.Unchanged) {
            return Optional.empty();
        }
        long rows = after.snapshot().rows();
        double share = outcome instanceof Outcome.Changed some ? (double) some.added() / Math.max(1, rows) : 1;
        double stale = changed.stream().mapToDouble(this::staleAnswers).sum();
        double suspects = share >= LEAST_NEW_SHARE && changed.stream().allMatch(table -> isWorthScoring(table, rows))
                ? share * suspects(changed)
                : 0;
        return Optional.of(Math.max(stale, suspects))
                .filter(cost -> cost > job.config().reviewLimit())
                .map(cost -> new ReviewOffer(
                        view.name(),
                        cost,
                        stale >= suspects
                                ? "answers on its sources no longer hold"
                                : "its new rows rest on suspect cells"));
    }

    private boolean isWorthScoring(TableName table, long viewRows) {
        return !job.inForce().answers().of(table).isEmpty()
                || job.readings().catalog().schema(table).rowEstimate().orElse(viewRows) <= QUICKLY_SCORED;
    }

    private double staleAnswers(TableName table) {
        return job.readings().corrections(table, job.session()).heldBack().stream()
                .mapToDouble(held -> costOf(table, held.answer().column()))
                .sum();
    }

    /** The cost of all unanswered suspects of these tables behind the view, or 0 if lineage cannot follow it. */
    private double suspects(List<TableName> tables) {
        Map<String, TableName> named = Maps.uniqueIndex(tables, TableName::toString);
        try {
            RelNode plan = job.typedPlan(new Statement.Query(view.body(), 0));
            RelBuilder b =
                    Plans.on(job.quality().lineage(job.session()).impacts(plan).plan(false));
            b.filter(call(">=", b.field(ScoreFields.ERROR), Literals.of(SUSPECT, DataType.DOUBLE)));
            b.aggregate(b.groupKey(Impacts.TABLE, "column"), b.countStar("cells"));
            return job.session().run(b.build()).toList().stream()
                    .mapToDouble(row -> Optional.ofNullable(named.get(row.get(0)))
                            .map(table -> costOf(table, String.valueOf(row.get(1)))
                                    * ((Number) requireNonNull(row.get(2))).doubleValue())
                            .orElse(0.0))
                    .sum();
        } catch (WeftException e) {
            job.cancellation().check();
            return 0;
        }
    }

    private double costOf(TableName table, String column) {
        return job.readings().catalog().checkCosts(job.config(), table).of(column);
    }
}
