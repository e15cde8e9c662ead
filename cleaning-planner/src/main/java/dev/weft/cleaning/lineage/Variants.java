package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.detect.Finding.COLUMN;
import static dev.weft.cleaning.detect.Finding.CONFIDENCE;
import static dev.weft.cleaning.detect.Finding.ERROR;
import static dev.weft.cleaning.detect.Finding.SUGGESTION;
import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.score.CellScores;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * The rows of a table that have a doubted cell in a condition, as they are and as they might rightly be: with the
 * cell's suggestion or, for a join key that has none, with each of a sample of the column's other values.
 */
final class Variants {
    private static final int TYPICAL_KEYS = 64;
    private static final RexNode AS_IT_IS = Literals.of(null, DataType.DOUBLE);

    private final Scans scans;
    private final boolean suspectsOnly;

    Variants(Scans scans, boolean suspectsOnly) {
        this.scans = scans;
        this.suspectsOnly = suspectsOnly;
    }

    /**
     * The scan's columns, then a mention of the doubted cell, and the variant's share of its row. The shares of a cell's
     * variants add up to 1, and that of the row as it is is NULL.
     *
     * @param conditions the scan's columns that conditions read
     */
    Optional<RelNode> of(RelNode scan, Map<Integer, Part> conditions) {
        List<Integer> doubted = conditions.keySet().stream()
                .filter(at -> isDoubted(Scans.column(scan, at)))
                .toList();
        if (doubted.isEmpty()) {
            return Optional.empty();
        }
        RelBuilder b = Plans.on(named(scan));
        List<RelNode> changes = new ArrayList<>();
        doubted.forEach(at -> changes.addAll(changes(scan, at, conditions.get(at) == Part.JOIN)));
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
            RexNode typed = Traced.typed(Expressions.tryCast(other, Types.of(value.getType())), value.getType());
            columns.set(
                    at,
                    Literals.REX.makeCall(
                            value.getType(),
                            SqlStdOperatorTable.CASE,
                            List.of(call("and", isThis, call("is not null", share)), typed, value)));
            mentions.add(isThis);
            mentions.add(scans.mentions()
                    .write(Part.VALUE, Scans.column(scan, at), row, Expressions.cast(value, DataType.TEXT)));
        }
        mentions.add(Literals.of(null, DataType.TEXT));
        return Optional.of(Traced.shaped(b.peek(), scan, columns, List.of(call("case", mentions), share)));
    }

    private boolean isDoubted(ColumnName column) {
        var score =
                scans.scores(column.table()).summary().column(column.column()).orElseThrow();
        return (suspectsOnly ? score.suspects() : score.doubted()) > 0;
    }

    /** The scan's columns, then the row's key as it prints. */
    private RelNode named(RelNode scan) {
        RelBuilder b = Plans.on(scans.keyed(scan, true));
        boolean keyless = scans.scores(Scans.table(scan).orElseThrow()).key().isFingerprint();
        RexNode row =
                Mentions.row(keyless, b.fields().subList(width(scan), b.fields().size()));
        return Traced.shaped(b.peek(), scan, b.fields(), List.of(row));
    }

    /** Plans of a row's key, the column's number, another value as text, and a share. */
    private List<RelNode> changes(RelNode scan, int at, boolean joins) {
        ColumnName column = Scans.column(scan, at);
        CellScores scores = scans.scores(column.table());
        RelBuilder b = scores.cells(scans.runner());
        b.filter(
                call("=", b.field(COLUMN), text(column.column())),
                call(">", b.field(ERROR), suspectsOnly ? Lookup.HALF : Lookup.ZERO));
        RexNode suggests =
                call("or", call("is not null", b.field(SUGGESTION)), call("is not null", b.field(CONFIDENCE)));
        RelNode cells = b.project(Mentions.storedRow(scores.key(), b), b.field(SUGGESTION), suggests)
                .build();
        RexNode number = Literals.integer(at);
        List<RelNode> changes = new ArrayList<>();
        changes.add(
                b.push(cells).project(b.field(0), number, b.field(1), AS_IT_IS).build());
        b.push(cells).filter(b.field(2));
        changes.add(b.project(b.field(0), number, b.field(1), Lookup.ONE).build());
        if (joins) {
            b.push(cells).filter(b.not(b.field(2)));
            b.push(typical(scan, at, cells)).join(JoinRelType.INNER, b.literal(true));
            changes.add(b.project(b.field(0), number, b.field(3), b.field(4)).build());
        }
        return changes;
    }

    /** Values of a column in a fixed sample of the rows that are not doubted there, each with its share. */
    private RelNode typical(RelNode scan, int at, RelNode doubted) {
        RelBuilder b = Plans.on(named(scan));
        b.filter(b.isNotNull(b.field(at))).project(b.field(width(scan)), b.field(at));
        b.push(doubted).join(JoinRelType.LEFT, call("=", b.field(2, 0, 0), b.field(2, 1, 0)));
        b.filter(b.isNull(b.field(2))).project(b.field(1), call("md5", b.field(0)));
        b.sortLimit(0, TYPICAL_KEYS, b.field(1));
        RexNode count = Expressions.cast(b.count().over().toRex(), DataType.DOUBLE);
        return b.project(Expressions.cast(b.field(0), DataType.TEXT), call("/", Lookup.ONE, count))
                .build();
    }
}
