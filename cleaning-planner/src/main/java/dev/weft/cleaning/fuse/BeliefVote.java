package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.rounded;
import static dev.weft.cleaning.fuse.FusionFormulas.and;
import static dev.weft.cleaning.fuse.FusionFormulas.where;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * A Dempster-Shafer vote. A row of weight w shares that mass among the n values that it supports, and leaves 1 - w for
 * "any value". Since no other sets have mass, Dempster's rule has a closed form that needs no order of combination:
 *
 * <pre>
 * strength(v) = product over the rows that support v of (1 + w / (1 - w) / n), less 1
 * belief(v)   = strength(v) / (1 + sum of all strengths)
 * </pre>
 *
 * The products are sums of logarithms, as whole numbers so that every run gives the same.
 */
final class BeliefVote {
    private static final double WHOLE = 1e9;

    /** Equal products may differ by this much after rounding. */
    private static final int TIE = 100;

    /** Dempster's rule is undefined for certain sources that disagree. In the limit, most of them win. */
    private static final double LEAST_DOUBT = 1e-6;

    private final Sheet sheet;
    private final List<RexNode> group;
    private final RexNode standsForValue;
    private final RexNode score;
    private final RexNode best;

    BeliefVote(Sheet sheet, Contenders voters, Optional<RexNode> evidence) {
        this.sheet = sheet;
        this.group = voters.contest().group();
        this.standsForValue = voters.standsForValue();
        RexNode odds = voters.bySource(weight -> real(weight / Math.max(1 - weight, LEAST_DOUBT)));
        this.score = evidence.isEmpty()
                ? sheet.across("sum", where(voters.left(), logarithm(odds)), and(group, voters.identity()))
                : withEvidence(voters, odds, evidence.get());
        this.best = sheet.across("max", score, group);
    }

    /** Each row is repeated for the other values that it supports, and is one again once they are counted. */
    private RexNode withEvidence(Contenders voters, RexNode odds, RexNode evidence) {
        RexNode own = voters.identity();
        RexNode all = sheet.distinct(where(voters.left(), own), group);
        RexNode others = call("array_remove", call("array_remove", all, FusionFormulas.nothing(own)), own);
        RexNode andItself = call("array_cat", call("array", FusionFormulas.nothing(own)), where(voters.left(), others));
        RexNode other = sheet.unnest(List.of(sheet.note(andItself))).get(0);
        RexNode isItself = call("is null", other);
        sheet.filter(call("case", isItself, TRUE, FusionFormulas.on(evidence, List.of(voters.value(), other))));
        RexNode supported = sheet.across(
                "count", FusionFormulas.ONE, and(group, voters.contest().place()));
        RexNode share = logarithm(call("/", odds, real(supported)));
        RexNode sum =
                sheet.across("sum", where(voters.left(), share), and(group, sheet.note(call("coalesce", other, own))));
        sheet.filter(isItself);
        return sum;
    }

    /** Whether no value is believed more than this row's. Never NULL. */
    RexNode leads() {
        return call("is true", call(">=", score, call("-", best, Literals.integer(TIE))));
    }

    /** Whether this row is the first that voted with its value. */
    RexNode standsForValue() {
        return standsForValue;
    }

    /** The belief in this row's value. All terms are divided by the greatest product, which could overflow. */
    RexNode belief() {
        RexNode any = power(call("-", Literals.integer(0), best));
        RexNode strength = sheet.note(where(standsForValue, call("-", power(call("-", score, best)), any)));
        RexNode belief = call("/", strength, call("+", any, sheet.across("sum", strength, group)));
        return rounded(belief);
    }

    private static RexNode logarithm(RexNode odds) {
        return Expressions.cast(call("*", call("ln", call("+", real(1), odds)), real(WHOLE)), DataType.BIGINT);
    }

    private static RexNode power(RexNode logarithm) {
        return call("exp", call("/", real(logarithm), real(WHOLE)));
    }
}
