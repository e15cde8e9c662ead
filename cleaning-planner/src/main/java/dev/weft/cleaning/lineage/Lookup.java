package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.tools.RelBuilder;

/**
 * Turns lineage into answers, by joining a traced plan to the stored scores. This is done as late as can be, so that
 * the filters and joins beneath can still go to their stores and only surviving rows are looked up.
 */
final class Lookup {
    static final RexNode ONE = real(1.0);
    static final RexNode HALF = real(0.5);
    static final RexNode ZERO = real(0.0);

    private static final RexNode NO_LIST = Literals.REX.makeNullLiteral(Measure.SOURCES.type());

    private final Scans scans;
    private final Traced input;
    private final RelBuilder b;
    private final Map<Place, RexNode> errors = new HashMap<>();

    private record Place(ColumnName column, List<Integer> key) {}

    Lookup(Scans scans, Traced input) {
        this.scans = scans;
        this.input = input;
        this.b = Plans.on(input.plan());
    }

    /** The traced plan, followed by whatever columns the lookups so far have added. */
    RelNode plan() {
        return b.peek();
    }

    /** The expressions with each call answered. The calls' lineages are the input's, from the given one on. */
    List<RexNode> answer(List<RexNode> expressions, List<RexCall> calls, int first) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return Reads.isQuestion(call)
                        ? typed(number(Reads.measure(call), first + calls.indexOf(call)), call.getType())
                        : super.visitCall(call);
            }
        }.apply(expressions);
    }

    /** The answer, or the length of one that is a list. */
    RexNode number(Measure measure, int question) {
        if (measure == Measure.CLEANLINESS) {
            return answer(measure, question);
        }
        List<Factor> lineage = input.lineages().get(question);
        List<Factor> others =
                lineage.stream().filter(Factor.Answer.class::isInstance).toList();
        RexNode length = length(list(measure, lineage));
        if (others.isEmpty() || others.size() == lineage.size()) {
            return length;
        }
        // Few rows have a suspect of their own, and the others need not copy the long list of a sub-query.
        RexNode own = list(measure, List.copyOf(cells(lineage)));
        return call("case", call("is null", own), length(list(measure, others)), length);
    }

    private static RexNode length(RexNode list) {
        return Expressions.cast(call("coalesce", call("cardinality", list), Literals.integer(0)), DataType.BIGINT);
    }

    /** The answer to one of the input's questions, as an expression on the {@link #plan}. */
    RexNode answer(Measure measure, int question) {
        List<Factor> lineage = input.lineages().get(question);
        return typed(
                switch (measure) {
                    case CLEANLINESS -> cleanliness(lineage);
                    case IDENTITY ->
                        lineage.isEmpty()
                                ? NO_TEXT
                                : call("fingerprint", merged(lineage).toList());
                    default -> list(measure, lineage);
                },
                measure.type());
    }

    private RexNode cleanliness(List<Factor> lineage) {
        List<RexNode> terms = new ArrayList<>();
        List<Factor.Cell> cells = cells(lineage);
        for (int at = 0; at < cells.size(); at++) {
            Factor.Cell cell = cells.get(at);
            RexNode score = Literals.of(scans.usual(cell.column()), DataType.DOUBLE);
            if (scans.hasEntries(cell.column())) {
                score = call("coalesce", call("-", ONE, error(cell)), score);
            }
            terms.add(call("case", isAbsentOrAmong(cell, cells.subList(0, at)), ONE, score));
        }
        merged(lineage).forEach(mean -> terms.add(call("coalesce", mean, ONE)));
        lineage.stream()
                .flatMap(factor -> factor instanceof Factor.Usual usual ? Stream.of(usual.score()) : Stream.empty())
                .reduce((left, right) -> left * right)
                .ifPresent(usual -> terms.add(real(usual)));
        return terms.isEmpty() ? ONE : product(terms);
    }

    private RexNode list(Measure measure, List<Factor> lineage) {
        List<RexNode> lists = new ArrayList<>(merged(lineage).toList());
        List<Factor.Cell> cells = cells(lineage);
        List<RexNode> listed = new ArrayList<>();
        List<RexNode> mentions = new ArrayList<>();
        for (int at = 0; at < cells.size(); at++) {
            Factor.Cell cell = cells.get(at);
            RexNode isListed = call("not", isAbsentOrAmong(cell, cells.subList(0, at)));
            if (!measure.listsUndoubted()) {
                isListed = call("and", call(">", error(cell), measure == Measure.SUSPECTS ? HALF : ZERO), isListed);
            }
            listed.add(isListed);
            mentions.add(call("case", isListed, mention(cell, measure), NO_TEXT));
        }
        if (!cells.isEmpty()) {
            RexNode own = call("array_remove", call("array", mentions), NO_TEXT);
            lists.add(call("case", call("or", listed), own, NO_LIST));
        }
        if (lists.size() <= 1) {
            return lists.isEmpty() ? NO_LIST : lists.get(0);
        }
        return Function.call(measure.isSet() ? "array_union" : "array_cat_all", measure.type(), lists);
    }

    private RexNode mention(Factor.Cell cell, Measure measure) {
        return scans.mentions()
                .write(
                        measure == Measure.SOURCES ? cell.part() : CellPart.VALUE,
                        cell.column(),
                        row(cell),
                        value(cell));
    }

    private static List<Factor.Cell> cells(List<Factor> lineage) {
        return lineage.stream()
                .filter(Factor.Cell.class::isInstance)
                .map(Factor.Cell.class::cast)
                .sorted(Comparator.comparing(Factor.Cell::part))
                .toList();
    }

    private Stream<RexNode> merged(List<Factor> lineage) {
        return lineage.stream()
                .flatMap(
                        factor -> factor instanceof Factor.Answer it ? Stream.of(carried(it.place())) : Stream.empty());
    }

    /** Balanced, since a wide row would otherwise nest deeper than engines allow. Chances need no check for overflow. */
    private static RexNode product(List<RexNode> terms) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.get(0)
                : Function.call(
                        "unchecked_product",
                        Measure.CLEANLINESS.type(),
                        List.of(product(terms.subList(0, half)), product(terms.subList(half, terms.size()))));
    }

    /** A table that is read twice can bring the same cell twice, and only the keys tell. */
    private RexNode isAbsentOrAmong(Factor.Cell cell, List<Factor.Cell> others) {
        List<RexNode> cases =
                new ArrayList<>(List.of(call("is null", carried(cell.key().get(0)))));
        for (Factor.Cell other : others) {
            if (other.column().equals(cell.column())) {
                boolean alike = other.key().size() == cell.key().size();
                RexNode same = alike ? call("=", row(cell), row(other)) : call("=", key(cell), key(other));
                if (scans.hasRepairs() && scans.hasEntries(cell.column())) {
                    // A repair must not hide the stored value that the query reads beside it.
                    same = call("and", same, call("is not distinct from", value(cell), value(other)));
                }
                cases.add(call("is true", same));
            }
        }
        return call("or", cases);
    }

    /** The chance that the cell is wrong, or NULL if it has its column's usual score. */
    private RexNode error(Factor.Cell cell) {
        return errors.computeIfAbsent(new Place(cell.column(), cell.key()), place -> {
            RexNode key = key(cell);
            RexNode value = value(cell);
            b.push(scans.entries(cell.column()))
                    .join(
                            JoinRelType.LEFT,
                            b.equals(key, b.field(2, 1, 0)),
                            call("is not distinct from", value, b.field(2, 1, 1)));
            return b.field(b.fields().size() - 1);
        });
    }

    private RexNode value(Factor.Cell cell) {
        return asText(carried(cell.value()));
    }

    /** The key that scores are stored under, which identical rows share. */
    private RexNode key(Factor.Cell cell) {
        return isKeyless(cell) ? carried(cell.key().get(0)) : row(cell);
    }

    private RexNode row(Factor.Cell cell) {
        return Mentions.row(
                isKeyless(cell), cell.key().stream().map(this::carried).toList());
    }

    private boolean isKeyless(Factor.Cell cell) {
        return scans.scores(cell.column().table()).key().isFingerprint();
    }

    private RexNode carried(int place) {
        return b.field(input.width() + place);
    }
}
