package dev.weft.mediator.declare.fusion;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.fuse.Fused;
import dev.weft.cleaning.fuse.Fusion;
import dev.weft.cleaning.fuse.Resolution;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** Runs a fusion once before it is saved, and says what it does. */
final class FusionTrial {
    /** Evidence is tested between all values of a cluster. */
    private static final int MOST_VOTERS = 2_000;

    private static final int MOST_NAMED = 6;

    private final BoundFusion bound;
    private final Fusion fusion;
    private final PlanRunner runner;
    private final RelNode members;

    FusionTrial(BoundFusion bound, PlanRunner runner) {
        this.bound = bound;
        this.fusion = bound.fusion();
        this.runner = runner;
        this.members = runner.hold(bound.members().plan());
    }

    /** @param checksKeys whether the rows' keys are the user's, and no match has checked them */
    List<String> report(boolean checksKeys) {
        if (checksKeys) {
            checkKeys();
        }
        long largest = largestCluster();
        long in = runner.count(members);
        // Holding them has every cell worked out, so that a function which fails on the data fails now.
        long out = runner.count(runner.hold(new Fused(fusion, Fused.Part.ROWS, members)));
        List<String> report = new ArrayList<>();
        report.add(String.format(
                Locale.ROOT, "Rows: %,d in, %,d out. The largest cluster has %,d.", in, out, Math.min(in, largest)));
        report.add(conflicts());
        for (Rekeying rekeying : bound.rekeyings()) {
            Reference reference = rekeying.reference();
            report.add(fusion.name() + (reference.within().isPresent() ? "" : "." + reference.part()) + " has "
                    + reference.table() + " (" + String.join(", ", reference.columns()) + ") updated to the fused "
                    + (rekeying.keepsKey() ? "rows' keys." : "ids."));
        }
        return report;
    }

    private void checkKeys() {
        RelBuilder b = Plans.on(members);
        b.aggregate(b.groupKey(fusion.field(Fusion.Mark.ROW)), b.countStar("rows"))
                .filter(call("or", call("is null", b.field(0)), call(">", b.field(1), Literals.integer(1))))
                .sortLimit(0, 1, b.field(0));
        for (var row : runner.run(b.build()).toList()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    (row.get(0) == null ? "Some rows have no KEY" : row.get(1) + " rows have the KEY " + row.get(0))
                            + ". Name columns that tell all rows apart, or leave KEY out.");
        }
    }

    private long largestCluster() {
        RelBuilder b = Plans.on(members);
        int cluster = fusion.field(Fusion.Mark.CLUSTER);
        b.filter(call("is not null", b.field(cluster)))
                .aggregate(b.groupKey(cluster), b.countStar("rows"))
                .sortLimit(0, 1, b.desc(b.field(1)), b.field(0));
        for (var row : runner.run(b.build()).toList()) {
            long size = ((Number) requireNonNull(row.get(1))).longValue();
            if (size > MOST_VOTERS && testsEvidence()) {
                throw new WeftException(
                        ErrorCode.LIMIT_EXCEEDED,
                        String.format(
                                Locale.ROOT,
                                "The cluster %s has %,d rows, and a VOTE with evidence takes at most %,d."
                                        + " Make the clusters smaller, or leave the evidence out.",
                                row.get(0),
                                size,
                                MOST_VOTERS));
            }
            return size;
        }
        return 1;
    }

    private boolean testsEvidence() {
        return fusion.columns().stream()
                .flatMap(column -> column.cascade().stream())
                .anyMatch(step ->
                        step instanceof Resolution.Vote vote && vote.evidence().isPresent());
    }

    private String conflicts() {
        RelBuilder b = Plans.on(new Fused(fusion, Fused.Part.CONFLICTS, members));
        b.aggregate(b.groupKey(1), b.countStar("conflicts")).sort(b.desc(b.field(1)), b.field(0));
        long all = 0;
        List<String> each = new ArrayList<>();
        for (var row : runner.run(b.build()).toList()) {
            long count = ((Number) requireNonNull(row.get(1))).longValue();
            all += count;
            each.add(String.format(Locale.ROOT, "%s %,d", row.get(0), count));
        }
        return all == 0
                ? "Unresolved conflicts: 0."
                : String.format(
                        Locale.ROOT,
                        "Unresolved conflicts: %,d (%s). Each such cell holds the first value left, and %s.conflicts lists them.",
                        all,
                        Plurals.some(each, MOST_NAMED),
                        fusion.name());
    }
}
