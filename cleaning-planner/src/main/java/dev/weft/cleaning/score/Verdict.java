package dev.weft.cleaning.score;

import static java.util.Objects.requireNonNull;

import dev.weft.cleaning.detect.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that is held against one cell. Of findings that rest on the same evidence only the strongest counts. The others
 * count as independent: the cell is right only if all of them err.
 *
 * @param error the chance that the cell is wrong
 * @param repair the likeliest right value, if there is one
 */
record Verdict(double error, Finding.Kind kind, String why, Finding.@Nullable Repair repair) {
    private static final double SUREST = 0.9999;

    /** Takes at least one finding. */
    static Verdict of(List<Finding> findings) {
        double error = Math.min(SUREST, combined(findings, Finding::error));
        Finding strongest = Collections.max(findings, Comparator.comparingDouble(Verdict::telling));
        return new Verdict(error, strongest.kind(), strongest.why(), repair(findings));
    }

    /** What other rows or tables hold is the better reason, wherever it suffices alone. */
    private static double telling(Finding finding) {
        return finding.error() + (finding.error() > 0.5 && finding.kind().basis() != Finding.Basis.COLUMN ? 1 : 0);
    }

    private static double combined(List<Finding> findings, ToDoubleFunction<Finding> chance) {
        Map<Finding.Basis, Double> byBasis = new EnumMap<>(Finding.Basis.class);
        findings.forEach(it -> byBasis.merge(it.kind().basis(), chance.applyAsDouble(it), Math::max));
        return 1 - byBasis.values().stream().reduce(1.0, (all, one) -> all * (1 - one));
    }

    /** Suggestions exclude each other, so each one's odds are weighed against those of the rest. */
    private static Finding.@Nullable Repair repair(List<Finding> findings) {
        Map<@Nullable String, List<Finding>> byValue = new LinkedHashMap<>();
        for (Finding finding : findings) {
            if (finding.repair() != null) {
                byValue.computeIfAbsent(finding.repair().value(), unused -> new ArrayList<>())
                        .add(finding);
            }
        }
        String best = null;
        double bestOdds = 0;
        double allOdds = 1;
        for (Map.Entry<@Nullable String, List<Finding>> entry : byValue.entrySet()) {
            double chance = Math.min(
                    SUREST,
                    combined(entry.getValue(), it -> requireNonNull(it.repair()).chance()));
            double odds = chance / (1 - chance);
            allOdds += odds;
            if (odds > bestOdds) {
                best = entry.getKey();
                bestOdds = odds;
            }
        }
        return bestOdds == 0 ? null : new Finding.Repair(best, bestOdds / allOdds);
    }
}
