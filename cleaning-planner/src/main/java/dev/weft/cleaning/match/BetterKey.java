package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.collect.Iterables;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.mapping.IntPair;

/**
 * Finds what to add to the keys of a pass whose blocks are too large. It tries columns and their prefixes. Of those that
 * bring the work within the limit, it takes the one that keeps most of the pairs found in a sample of the largest block.
 */
final class BetterKey {
    private static final int MOST_COLUMNS = 12;
    private static final int LONGEST_PREFIX = 3;
    private static final int SAMPLED_ROWS = 2_000;

    private record Candidate(String written, int place) {}

    private record Option(Candidate candidate, long comparisons, long kept) {}

    private BetterKey() {}

    static String advice(Records tooLarge, Pass pass, PlanRunner runner) {
        Match declared = tooLarge.match();
        Match match = new Match(
                declared.name(), declared.inputs(), declared.similarity(), List.of(pass), declared.clustering());
        Records records = Records.all(match);
        List<Candidate> candidates = candidates(records);
        Pairs pairs = new Pairs(records);
        RelNode rows = runner.hold(records.build());
        RelNode sample = runner.hold(sample(records, rows, pass));
        RelNode found = runner.hold(pairs.between(sample, sample));
        List<Option> options = new ArrayList<>();
        for (Candidate candidate : candidates) {
            List<Integer> keys = new ArrayList<>(records.keys(pass));
            keys.add(candidate.place());
            Workload work = Workload.of(records, rows, keys, runner);
            if (work.comparisons() > 0 && work.fits(runner.count(rows))) {
                options.add(new Option(
                        candidate,
                        work.comparisons(),
                        runner.count(agreeing(found, sample, records.number(), candidate.place()))));
            }
        }
        // Where the sample says nothing, the widest blocks are the least likely to part duplicates.
        return options.stream()
                .max(Comparator.comparingLong(Option::kept)
                        .thenComparingLong(option -> option.kept() > 0 ? -option.comparisons() : option.comparisons()))
                .map(best -> describe(pass, best, runner.count(found)))
                .orElse(
                        "No further column makes the blocks small enough. Use SORT BY (...) WINDOW 10, which compares each row with its neighbours alone.");
    }

    private static String describe(Pass pass, Option best, long sampled) {
        return String.format(
                        Locale.ROOT,
                        "Try BLOCK BY (%s), which needs %,d comparisons",
                        Stream.concat(
                                        pass.written().stream(),
                                        Stream.of(best.candidate().written()))
                                .collect(Collectors.joining(", ")),
                        best.comparisons())
                + (sampled == 0
                        ? "."
                        : String.format(
                                Locale.ROOT,
                                " and keeps %,d of the %,d pairs found in a sample.",
                                best.kept(),
                                sampled));
    }

    private static List<Candidate> candidates(Records records) {
        Match match = records.match();
        Set<IntPair> columns = new LinkedHashSet<>();
        addCompared(match, match.similarity().score(), columns);
        List<String> others = match.input(1).getRowType().getFieldNames().subList(0, match.width(1));
        IntStream.range(0, match.width(0))
                .mapToObj(column -> IntPair.of(column, others.indexOf(match.columnName(0, column))))
                .filter(pair -> pair.target >= 0)
                .forEach(columns::add);
        List<Candidate> candidates = new ArrayList<>();
        for (IntPair pair : Iterables.limit(columns, MOST_COLUMNS)) {
            RexNode left = match.field(0, pair.source);
            RexNode right = match.field(1, pair.target);
            boolean isText = Stream.of(left, right)
                    .allMatch(field -> Types.same(field.getType(), Types.toCalcite(DataType.TEXT)));
            candidates.add(new Candidate(written(match, pair, name -> name), records.add(Key.between(left, right))));
            for (int length = 1; isText && length <= LONGEST_PREFIX; length++) {
                String end = ", " + length + ")";
                Key prefix = new Key(
                        call("left", left, Literals.integer(length)), call("left", right, Literals.integer(length)));
                candidates.add(new Candidate(written(match, pair, name -> "left(" + name + end), records.add(prefix)));
            }
        }
        return candidates;
    }

    /** Adds the columns that a score compares with each other, one of each row. */
    private static void addCompared(Match match, RexNode term, Set<IntPair> columns) {
        List<Integer> fields = RelOptUtil.InputFinder.bits(term).asList();
        if (fields.size() == 2 && fields.get(0) < match.width(0) && fields.get(1) >= match.width(0)) {
            IntPair pair = IntPair.of(fields.get(0), fields.get(1) - match.width(0));
            if (match.links() || pair.source == pair.target) {
                columns.add(pair);
            }
        } else if (term instanceof RexCall call) {
            call.getOperands().forEach(operand -> addCompared(match, operand, columns));
        }
    }

    private static String written(Match match, IntPair columns, UnaryOperator<String> key) {
        String left = quoted(match.columnName(0, columns.source));
        String right = quoted(match.columnName(1, columns.target));
        List<String> aliases = match.similarity().aliases();
        return left.equals(right)
                ? key.apply(left)
                : key.apply(quoted(aliases.get(0)) + "." + left) + " = "
                        + key.apply(quoted(aliases.get(1)) + "." + right);
    }

    private static String quoted(String name) {
        return name.matches("[a-z_][a-z0-9_]*") ? name : Dialect.quote(name);
    }

    private static RelNode sample(Records records, RelNode rows, Pass pass) {
        List<Integer> keys = records.keys(pass).stream().distinct().toList();
        RelNode largest = Workload.largestBlock(records, rows, keys);
        RelBuilder b = Plans.on(rows);
        if (!keys.isEmpty()) {
            b.push(largest);
            b.semiJoin(IntStream.range(0, keys.size())
                    .mapToObj(at -> call("=", b.field(2, 0, keys.get(at)), b.field(2, 1, 2 + at)))
                    .toList());
        }
        return records.sample(b.build(), SAMPLED_ROWS);
    }

    private static RelNode agreeing(RelNode pairs, RelNode rows, int number, int key) {
        RelBuilder b = Plans.on(pairs).push(rows);
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, Pairs.LEFT), b.field(2, 1, number)))
                .push(rows);
        return b.join(
                        JoinRelType.INNER,
                        call("=", b.field(2, 0, Pairs.RIGHT), b.field(2, 1, number)),
                        call("=", b.field(2, 0, Pairs.SCORE + 1 + key), b.field(2, 1, key)))
                .build();
    }
}
