package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.whole;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Mostly;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Scalars;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.missing.Blanking;
import dev.weft.linkage.profile.TypeFinder;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Takes a match's records from the engine to its learner, and the learner's pairs back. */
final class LearnedPairs {
    private static final List<Field> FIELDS = List.of(
            new Field("left", DataType.BIGINT),
            new Field("right", DataType.BIGINT),
            new Field("score", DataType.DOUBLE));

    /** The learner reads no more of a value. What tells entities apart stands near the start. */
    private static final int LONGEST_VALUE = 2_000;

    /** The records may take one part in so many of the heap, which leaves room for their tokens and candidates. */
    private static final int HEAP_PARTS = 4;

    private static final int BYTES_A_VALUE = 48;
    private static final double SCORE_STEPS = 1e4;

    private final Records records;
    private final Match match;
    private final Learned learned;

    /** For each input, the places among the records of its id and then of its compared columns, all as text. */
    private final List<List<Integer>> places = new ArrayList<>();

    /** Asks the records for what is compared. */
    LearnedPairs(Records records) {
        this.records = records;
        match = records.match();
        learned = (Learned) match.criterion();
        for (int input = 0; input < match.inputs().size(); input++) {
            List<Integer> own = new ArrayList<>(List.of(records.add(input, asText(match.id(input)))));
            for (int column : match.deciding(input)) {
                own.add(records.add(
                        input, call("left", asText(match.field(input, column)), Literals.integer(LONGEST_VALUE))));
            }
            places.add(own);
        }
    }

    /** The fields of {@link Pairs#between}, for the held records. */
    Rows among(RelNode held, PlanRunner runner) {
        Identified read = read(held, runner);
        List<Long> numbers = read.ranks();
        ScoredPairs found = learned.learner().apply(read);
        PairList pairs = found.pairs();
        Iterable<List<Object>> rows = () -> IntStream.range(0, pairs.size())
                .mapToObj(at -> {
                    long one = numbers.get(pairs.left(at));
                    long other = numbers.get(pairs.right(at));
                    return List.<Object>of(
                            Math.min(one, other),
                            Math.max(one, other),
                            Math.round(found.score(at) * SCORE_STEPS) / SCORE_STEPS);
                })
                .iterator();
        return Rows.of(FIELDS, rows);
    }

    Identified read(RelNode held, PlanRunner runner) {
        refuseTooMuch(held, runner);
        List<Long> numbers = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        List<Corpus.Input> inputs = new ArrayList<>();
        for (int input = 0; input < match.inputs().size(); input++) {
            int width = places.get(input).size() - 1;
            RelBuilder b = Plans.on(held);
            b.filter(call("=", b.field(records.side()), Literals.text(Match.SIDES.get(input))));
            List<Integer> wanted = new ArrayList<>(places.get(input).subList(1, width + 1));
            wanted.addAll(List.of(records.number(), places.get(input).get(0)));
            b.project(b.fields(wanted), List.of(), true).sort(b.fields().subList(0, width + 1));
            List<@Nullable String[]> values = new ArrayList<>();
            try (Rows rows = runner.run(b.build())) {
                while (rows.next()) {
                    values.add(IntStream.range(0, width)
                            .mapToObj(column -> (String) rows.get(column))
                            .toArray(String[]::new));
                    numbers.add(whole(rows.get(width)));
                    ids.add((String) requireNonNull(rows.get(width + 1)));
                }
            }
            Blanking.blank(values);
            inputs.add(new Corpus.Input(columns(input, values), values));
        }
        return new Identified(new Corpus(inputs), ids, numbers);
    }

    private List<Corpus.Column> columns(int input, List<@Nullable String[]> rows) {
        List<Corpus.Column> columns = new ArrayList<>();
        for (int place : match.deciding(input)) {
            int at = columns.size();
            String name = match.columnName(input, place);
            RelDataType stored = match.field(input, place).getType();
            DataType type = Types.asMostly(stored).map(Mostly::type).orElseGet(() -> Types.of(stored));
            Iterable<String> values = () ->
                    rows.stream().map(row -> row[at]).filter(Objects::nonNull).iterator();
            columns.add(new Corpus.Column(
                    name,
                    type,
                    TypeFinder.among(learned.types(), name, type, values).map(SemanticType::name)));
        }
        return columns;
    }

    /** The engine measures the records before Java holds any. */
    private void refuseTooMuch(RelNode held, PlanRunner runner) {
        RelBuilder b = Plans.on(held);
        List<RexNode> sizes = places.stream()
                .flatMap(List::stream)
                .distinct()
                .map(place -> call(
                        "coalesce",
                        call("+", call("length", b.field(place)), Literals.integer(BYTES_A_VALUE)),
                        Literals.integer(0)))
                .toList();
        b.aggregate(b.groupKey(), sizes.stream().map(b::sum).toList());
        long bytes = runner.run(b.build()).toList().get(0).stream()
                .filter(Objects::nonNull)
                .mapToLong(Scalars::whole)
                .sum();
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > heap / HEAP_PARTS) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The match %s would hold %,d rows, which need a heap of %,d MB, and there are %,d MB."
                                    + " IGNORE long columns, match fewer rows, or set WEFT_JAVA_OPTS=-Xmx%dm.",
                            match.name(),
                            runner.count(held),
                            (bytes * HEAP_PARTS) >> 20,
                            heap >> 20,
                            (bytes * (HEAP_PARTS + 1)) >> 20));
        }
    }
}
