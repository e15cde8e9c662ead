package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.fuse.FusionFormulas.and;
import static dev.weft.cleaning.fuse.FusionFormulas.both;
import static dev.weft.cleaning.fuse.FusionFormulas.tick;
import static dev.weft.cleaning.fuse.FusionFormulas.where;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.fuse.Resolution.Choosing;
import dev.weft.cleaning.fuse.Resolution.Pick;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The values that compete for one cell, one in each row of a group. Every step scores the rows that are left and keeps
 * those with the best score, so some row is always left.
 */
final class Contenders {
    /** Weights are added as whole numbers, since a sum of doubles depends on their order. */
    private static final double WHOLE = 1e6;

    private final Sheet sheet;
    private final Contest contest;
    private final RexNode value;
    private final RexNode identity;
    private RexNode left = TRUE;
    private boolean isNullDecided;
    private @Nullable BeliefVote beliefVote;

    /**
     * What the steps know beside the values.
     *
     * @param group the fields in which the rows that compete are equal
     * @param place the row's number in its group, which settles ties
     * @param seed text that differs from row to row, and is the same in every run
     * @param row the fields that a user's term is on
     * @param others the candidates of another column
     */
    record Contest(
            List<RexNode> group,
            RexNode place,
            RexNode source,
            RexNode seed,
            Map<String, Double> weights,
            List<RexNode> row,
            IntFunction<Contenders> others) {}

    Contenders(Sheet sheet, Contest contest, RexNode value) {
        this.sheet = sheet;
        this.contest = contest;
        this.value = value;
        this.identity = sheet.field(FusionFormulas.identity(value));
    }

    RexNode value() {
        return value;
    }

    RexNode identity() {
        return identity;
    }

    Contest contest() {
        return contest;
    }

    /** Whether this row's value is still in the running. Never NULL. */
    RexNode left() {
        return left;
    }

    /** The last vote among them. */
    Optional<BeliefVote> beliefVote() {
        return Optional.ofNullable(beliefVote);
    }

    /** Whether this is the first row that is left. */
    RexNode wins() {
        return isFirstIn(contest.group());
    }

    /** Whether this is the first row that is left with its value. */
    RexNode standsForValue() {
        return isFirstIn(and(contest.group(), identity));
    }

    /** The value of the row that {@link #wins}, in every row. */
    RexNode winner() {
        return sheet.first(value, contest.group(), sheet.note(where(left, contest.place())));
    }

    private RexNode isFirstIn(List<RexNode> partition) {
        RexNode first = sheet.across("min", where(left, contest.place()), partition);
        return sheet.note(call("is true", call("=", contest.place(), first)));
    }

    /** Keeps the rows that meet a condition, unless none does. */
    void favour(RexNode condition) {
        keep("max", tick(condition));
    }

    void apply(List<Choosing> cascade) {
        cascade.forEach(this::apply);
        ignoreNull();
    }

    private void apply(Choosing step) {
        if (step != Pick.WITH_NULL) {
            isNullDecided &= step != Pick.WITHOUT_NULL;
            ignoreNull();
        }
        if (step instanceof Pick pick) {
            pick(pick);
        } else if (step instanceof Resolution.Extreme extreme) {
            keep(extreme.greatest() ? "max" : "min", ordered(FusionFormulas.on(extreme.term(), contest.row())));
        } else if (step instanceof Resolution.Prefer prefer) {
            List<RexNode> sources =
                    prefer.sources().stream().map(Literals::text).toList();
            keep("min", call("array_position", call("array", sources), contest.source()));
        } else if (step instanceof Resolution.Corresponding corresponding) {
            Contenders other = contest.others().apply(corresponding.column());
            keep("max", sheet.across("max", tick(other.wins()), and(contest.group(), other.identity)));
        } else if (step instanceof Resolution.Vote vote) {
            beliefVote = new BeliefVote(sheet, this, vote.evidence());
            left = sheet.note(both(left, beliefVote.leads()));
        }
    }

    private void pick(Pick pick) {
        switch (pick) {
            case MIN -> keep("min", ordered(value));
            case MAX -> keep("max", ordered(value));
            case RANDOM -> keep("min", call("md5", contest.seed()));
            case FIRST -> keep("min", contest.place());
            case LAST -> keep("max", contest.place());
            case SHORTEST -> keep("min", length());
            case LONGEST -> keep("max", length());
            case MEDIAN -> keep("max", isMedian());
            case MOST_FREQUENT -> {
                RexNode weight = bySource(share -> Literals.of(Math.round(share * WHOLE), DataType.BIGINT));
                keep("max", sheet.across("sum", where(left, weight), and(contest.group(), identity)));
            }
            case WITH_NULL, WITHOUT_NULL -> isNullDecided = true;
        }
    }

    private void ignoreNull() {
        if (!isNullDecided) {
            favour(call("is not null", value));
            isNullDecided = true;
        }
    }

    /** A constant that is worked out from the weight of the row's source. */
    RexNode bySource(DoubleFunction<RexNode> ofWeight) {
        List<RexNode> branches = new ArrayList<>();
        new TreeMap<>(contest.weights()).forEach((source, weight) -> {
            branches.add(call("=", contest.source(), Literals.text(source)));
            branches.add(ofWeight.apply(weight));
        });
        return branches.isEmpty() ? ofWeight.apply(1) : call("case", and(branches, ofWeight.apply(1)));
    }

    /** A misfit cannot be put in order, and need not be in a row that is alone. */
    private RexNode ordered(RexNode term) {
        return Types.asMostly(term.getType()).isEmpty()
                ? Keys.order(term)
                : where(
                        call(">", sheet.across("count", FusionFormulas.ONE, contest.group()), FusionFormulas.ONE),
                        Keys.order(term));
    }

    private RexNode length() {
        boolean isArray = Types.of(value.getType()).kind() == DataType.Kind.ARRAY;
        RexNode length = isArray ? call("cardinality", value) : call("length", asText(value));
        return call("coalesce", length, Literals.integer(0));
    }

    private RexNode isMedian() {
        RexNode counts = sheet.note(tick(both(left, call("is not null", value))));
        RexNode rank = sheet.number(
                and(contest.group(), counts), List.of(sheet.note(where(left, ordered(value))), contest.place()));
        RexNode beyond = call("-", call("+", rank, rank), sheet.across("count", counts, contest.group()));
        RexNode isMiddle =
                call("and", call(">=", beyond, Literals.integer(0)), call("<=", beyond, Literals.integer(2)));
        return sheet.across("max", where(isMiddle, counts), and(contest.group(), identity));
    }

    /** Keeps the rows with the least or the greatest score. NULL loses to any other. */
    private void keep(String best, RexNode score) {
        RexNode own = sheet.note(where(left, score));
        left = sheet.note(both(left, call("is not distinct from", own, sheet.across(best, own, contest.group()))));
    }
}
