package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.typed;
import static dev.weft.cleaning.detect.ScoreFields.COLUMN;
import static dev.weft.cleaning.detect.ScoreFields.CONFIDENCE;
import static dev.weft.cleaning.detect.ScoreFields.ERROR;
import static dev.weft.cleaning.detect.ScoreFields.SUGGESTION;
import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.ColumnScore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * The rows of a table that have a doubted or dangling cell in a condition, as they are and as they might rightly be: with the
 * cell's suggestion or, for a join key that has none, with each of a sample of the column's other values.
 */
final class Variants {
    /** Few doubted keys can afford a larger sample each, within these bounds. */
    private static final long TRIED_KEYS = 50_000;

    private static final long SMALLEST_SAMPLE = 32;
    private static final long LARGEST_SAMPLE = 512;

    /** Where more of a table's rows find no partner, the join is taken to be meant as a filter. */
    private static final double MOST_DANGLING = 0.2;

    private static final RexNode SURELY_NONE = real(0.9);
    private static final RexNode AS_IT_IS = Literals.of(null, DataType.DOUBLE);

    private final Scans scans;
    private final JoinedKeys joinedKeys;
    private final Predicate<ColumnName> isChecked;
    private final boolean suspectsOnly;

    /** @param isChecked whether a column's scores know already which of its values dangle */
    Variants(Scans scans, RelNode plan, Predicate<ColumnName> isChecked, boolean suspectsOnly) {
        this.joinedKeys = new JoinedKeys(scans, plan);
        this.isChecked = isChecked;
        this.scans = scans;
        this.suspectsOnly = suspectsOnly;
    }

    /**
     * The scan's columns, then a mention of the doubted cell, and the variant's share of its row. The shares of a cell's
     * variants add up to 1, and that of the row as it is is NULL.
     *
     * @param conditions the scan's columns that conditions read
     */
    Optional<RelNode> of(RelNode scan, Map<Integer, CellPart> conditions) {
        List<Integer> doubted = new ArrayList<>();
        List<RelNode> changes = new ArrayList<>();
        conditions.forEach((at, part) -> {
            List<RelNode> more = changes(scan, at, part == CellPart.JOIN);
            if (changes.addAll(more)) {
                doubted.add(at);
            }
        });
        if (doubted.isEmpty()) {
            return Optional.empty();
        }
        RelBuilder b = Plans.on(named(scan));
        b.pushAll(changes).union(true, changes.size());
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, width(scan)), b.field(2, 1, 0)));
        RexNode row = b.field(width(scan));
        RexNode changed = b.field(width(scan) + 2);
        RexNode other = b.field(width(scan) + 3);
        RexNode share = b.field(width(scan) + 4);

        List<RexNode> columns = new ArrayList<>(b.fields());
        List<RexNode> mentions = new ArrayList<>();
        for (int at : doubted) {
            RexNode value = b.field(at);
            RexNode isThis = call("=", changed, Literals.integer(at));
            RexNode typed = typed(Expressions.tryCast(other, Types.of(value.getType())), value.getType());
            columns.set(
                    at,
                    Literals.REX.makeCall(
                            value.getType(),
                            SqlStdOperatorTable.CASE,
                            List.of(call("and", isThis, call("is not null", share)), typed, value)));
            mentions.add(isThis);
            mentions.add(scans.mentions().write(CellPart.VALUE, Scans.column(scan, at), row, asText(value)));
        }
        mentions.add(NO_TEXT);
        return Optional.of(Traced.shaped(b.peek(), scan, columns, List.of(call("case", mentions), share)));
    }

    /** The scan's columns, then the row's key as it prints. */
    private RelNode named(RelNode scan) {
        RelBuilder b = Plans.on(scans.keyed(scan, true));
        boolean keyless = scans.scores(Scans.table(scan).orElseThrow()).key().isFingerprint();
        RexNode row =
                Mentions.row(keyless, b.fields().subList(width(scan), b.fields().size()));
        return Traced.shaped(b.peek(), scan, b.fields(), List.of(row));
    }

    /** Plans of a row's key, the column's number, another value as text, and a share. There are none with no variant. */
    private List<RelNode> changes(RelNode scan, int at, boolean joins) {
        List<RelNode> found = Stream.of(
                        doubted(Scans.column(scan, at)), joins ? dangling(scan, at) : Optional.<RelNode>empty())
                .flatMap(Optional::stream)
                .toList();
        if (found.isEmpty()) {
            return List.of();
        }
        PlanRunner runner = scans.runner();
        RelBuilder b = runner.builder().pushAll(found).union(true, found.size());
        b.aggregate(b.groupKey(0), b.max(b.field(1)), b.max(b.field(2)));
        RelNode cells = runner.hold(b.build());
        RexNode number = Literals.integer(at);
        List<RelNode> changes = new ArrayList<>();
        RelNode suggested = b.push(cells).filter(b.field(2)).build();
        long suggestions = runner.count(suggested);
        if (suggestions > 0) {
            changes.add(b.push(suggested)
                    .project(b.field(0), number, b.field(1), Lookup.ONE)
                    .build());
        }
        long open = runner.count(cells) - suggestions;
        if (joins && open > 0) {
            int sample = (int) Math.max(SMALLEST_SAMPLE, Math.min(LARGEST_SAMPLE, TRIED_KEYS / open));
            b.push(cells).filter(b.not(b.field(2)));
            b.push(typical(scan, at, cells, sample)).join(JoinRelType.INNER, b.literal(true));
            changes.add(b.project(b.field(0), number, b.field(3), b.field(4)).build());
        }
        if (!changes.isEmpty()) {
            changes.add(b.push(cells)
                    .project(b.field(0), number, b.field(1), AS_IT_IS)
                    .build());
        }
        return changes;
    }

    /** The doubted cells of a column: the row's key, the suggestion, and whether there is one, since it may be NULL. */
    private Optional<RelNode> doubted(ColumnName column) {
        CellScores scores = scans.scores(column.table());
        ColumnScore summary = scores.summary().column(column.column()).orElseThrow();
        if ((suspectsOnly ? summary.suspects() : summary.doubted()) == 0) {
            return Optional.empty();
        }
        RelBuilder b = Plans.on(scores.ofColumn(scans.runner(), column.column()));
        b.filter(call(">", b.field(ERROR), suspectsOnly ? Lookup.HALF : Lookup.ZERO));
        // That a value stands for a missing one seldom shows that the row has none.
        RexNode isNone =
                call("and", call("is not null", b.field(CONFIDENCE)), call(">=", b.field(CONFIDENCE), SURELY_NONE));
        RexNode suggests = call("or", call("is not null", b.field(SUGGESTION)), isNone);
        return Optional.of(
                b.project(scores.rowName(b), b.field(SUGGESTION), suggests).build());
    }

    /** The same of the unanswered cells that find no partner, in a foreign key that only the query tells of. */
    private Optional<RelNode> dangling(RelNode scan, int at) {
        ColumnName column = Scans.column(scan, at);
        Optional<JoinedKeys.ScanColumn> key = joinedKeys.of(column).filter(any -> !isChecked.test(column));
        if (key.isEmpty()) {
            return Optional.empty();
        }
        CellScores scores = scans.scores(column.table());
        RelBuilder b = Plans.on(named(scan));
        b.filter(b.isNotNull(b.field(at))).project(b.field(width(scan)), asText(b.field(at)));
        b.push(key.get().scan()).project(asText(b.field(key.get().at())));
        RelNode alone = scans.runner().hold(without(b, 1).build());
        long count = scans.runner().count(alone);
        if (count == 0 || count > MOST_DANGLING * scores.summary().rows()) {
            return Optional.empty();
        }
        b.push(alone).push(scores.answered(scans.runner()));
        b.filter(call("=", b.field(COLUMN), text(column.column()))).project(scores.rowName(b));
        return Optional.of(
                without(b, 0).project(b.field(0), NO_TEXT, b.literal(false)).build());
    }

    /** Of the two plans on top, the lower one's rows whose column is not among the upper one's first. */
    private static RelBuilder without(RelBuilder b, int column) {
        int width = width(b.peek(1));
        b.join(JoinRelType.LEFT, call("=", b.field(2, 0, column), b.field(2, 1, 0)));
        return b.filter(b.isNull(b.field(width))).project(b.fields().subList(0, width));
    }

    /** Values of a column in a fixed sample of the rows that are not doubted there, each with its share. */
    private RelNode typical(RelNode scan, int at, RelNode doubted, int sample) {
        RelBuilder b = Plans.on(named(scan));
        b.filter(b.isNotNull(b.field(at))).project(b.field(width(scan)), b.field(at));
        without(b.push(doubted), 0).project(b.field(1), call("md5", b.field(0)));
        b.sortLimit(0, sample, b.field(1)).aggregate(b.groupKey(0), b.count());
        RexNode rows = real(b.field(1));
        RexNode all = b.sum(rows).over().toRex();
        return b.project(asText(b.field(0)), call("/", rows, all)).build();
    }
}
