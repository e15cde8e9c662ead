package dev.weft.cleaning.lineage;

import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.layer.Layered;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.Marks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The tables of one plan, where questions end. A table carries upward only what the answers depend on, since each
 * column that it carries is fetched, and keeps its store from aggregating.
 */
final class Scans {
    private final PlanRunner runner;
    private final Function<TableName, CellScores> scores;
    private final Mentions mentions = new Mentions();

    private final Set<TableName> read = new HashSet<>();
    private final Set<TableName> repaired = new HashSet<>();
    private final Map<TableName, Marks> ruled = new HashMap<>();

    // A row may have a cell of these tables twice or not at all, which only their keys tell.
    private final Set<TableName> readTwice = new HashSet<>();
    private final Set<TableName> outerJoined = new HashSet<>();

    Scans(PlanRunner runner, Function<TableName, CellScores> scores, RelNode plan) {
        this.runner = runner;
        this.scores = scores;
        survey(plan, false);
    }

    private void survey(RelNode node, boolean mayBeAbsent) {
        Optional<TableName> table = table(node);
        if (table.isPresent()) {
            if (!read.add(table.get())) {
                readTwice.add(table.get());
            }
            if (mayBeAbsent) {
                outerJoined.add(table.get());
            }
            if (node instanceof Layered layered) {
                layered.marks().ifPresent(marks -> ruled.put(table.get(), marks));
                if (layered.isRepaired()) {
                    repaired.add(table.get());
                }
            }
            return;
        }
        boolean outer = node instanceof Join join && join.getJoinType().isOuterJoin();
        node.getInputs().forEach(input -> survey(input, mayBeAbsent || outer));
        SubQuery.replacePlans(node, inner -> {
            survey(inner, false);
            return inner;
        });
    }

    static Optional<TableName> table(RelNode node) {
        return Keyed.table(node).map(TableSchema::name);
    }

    boolean hasRules() {
        return !ruled.isEmpty();
    }

    boolean hasRepairs() {
        return !repaired.isEmpty();
    }

    PlanRunner runner() {
        return runner;
    }

    Mentions mentions() {
        return mentions;
    }

    CellScores scores(TableName table) {
        Marks marks = ruled.get(table);
        return marks == null ? scores.apply(table) : scores.apply(table).under(marks);
    }

    /** The cells of a column that do not have its usual score: written key, value, and chance of being wrong. */
    RelNode entries(ColumnName column) {
        return scores(column.table()).doubted(runner, column.column(), repaired.contains(column.table()));
    }

    boolean hasEntries(ColumnName column) {
        return scores(column.table()).hasEntries(column.column());
    }

    double usual(ColumnName column) {
        return scores(column.table())
                .summary()
                .column(column.column())
                .orElseThrow()
                .usual();
    }

    /** False for the name of a row, which an operator may have had added after the columns. No cell lies behind it. */
    static boolean isColumn(RelNode scan, int field) {
        return field < Keyed.table(scan).orElseThrow().columns().size();
    }

    static AskedMeasure<Integer> ofColumns(RelNode scan, AskedMeasure<Integer> question) {
        return question.restated(field -> isColumn(scan, field) ? List.of(field) : List.of());
    }

    static ColumnName column(RelNode scan, int column) {
        TableSchema schema = Keyed.table(scan).orElseThrow();
        return new ColumnName(schema.name(), schema.columns().get(column).name());
    }

    /** The scan's columns, then the parts of its key. Identical rows are numbered if asked, which takes them all. */
    RelNode keyed(RelNode scan, boolean numbered) {
        var key = scores(table(scan).orElseThrow()).key();
        return numbered && key.isFingerprint() ? Keyed.withOccurrence(runner, scan) : Keyed.withParts(scan, key);
    }

    Traced trace(RelNode scan, List<AskedMeasure<Integer>> questions) {
        List<AskedMeasure<Integer>> asked =
                questions.stream().map(question -> ofColumns(scan, question)).toList();
        List<AskedMeasure<Integer>> byKey = asked.stream()
                .filter(question -> question.measure() == Measure.IDENTITY
                        || question.about().keySet().stream().anyMatch(at -> needsKey(column(scan, at), question)))
                .toList();
        boolean numbered = byKey.stream().anyMatch(question -> tellsIdenticalRowsApart(scan, question.measure()));
        RelNode rows = byKey.isEmpty() ? scan : keyed(scan, numbered);
        List<RexNode> fields = Plans.on(rows).fields();
        List<RexNode> carried = new ArrayList<>(fields.subList(width(scan), fields.size()));
        List<Integer> key = ImmutableBitSet.range(carried.size()).asList();
        List<List<Factor>> lineages = new ArrayList<>();
        for (AskedMeasure<Integer> question : asked) {
            List<Factor> factors = new ArrayList<>();
            if (question.measure() == Measure.IDENTITY) {
                factors.addAll(Traced.carry(identity(scan, fields), carried));
            }
            question.about().forEach((at, part) -> {
                ColumnName column = column(scan, at);
                if (needsKey(column, question)) {
                    boolean needsValue =
                            hasEntries(column) || question.measure().listsUndoubted();
                    int value = needsValue ? Traced.place(fields.get(at), carried) : Factor.Cell.NOT_CARRIED;
                    factors.add(new Factor.Cell(column, key, value, part));
                } else if (question.measure() == Measure.CLEANLINESS) {
                    factors.add(new Factor.Usual(usual(column)));
                }
            });
            lineages.add(factors);
        }
        return new Traced(Traced.shaped(rows, scan, fields, carried), width(scan), lineages);
    }

    private boolean tellsIdenticalRowsApart(RelNode scan, Measure measure) {
        TableName table = table(scan).orElseThrow();
        return switch (measure) {
            case CLEANLINESS -> readTwice.contains(table) && scores(table).doubtsAnyCell();
            case IDENTITY -> scores(table).doubtsAnyCell();
            default -> true;
        };
    }

    /** The key or, with none, the row's values, which are a likelier order than their fingerprint. */
    private List<RexNode> identity(RelNode scan, List<RexNode> keyed) {
        if (!scores(table(scan).orElseThrow()).key().isFingerprint()) {
            return keyed.subList(width(scan), keyed.size());
        }
        List<RexNode> values = new ArrayList<>(keyed.subList(0, width(scan)));
        if (tellsIdenticalRowsApart(scan, Measure.IDENTITY)) {
            values.add(keyed.get(keyed.size() - 1));
        }
        return values;
    }

    private boolean needsKey(ColumnName column, AskedMeasure<Integer> question) {
        return hasEntries(column)
                || question.measure().listsUndoubted()
                || (question.measure() == Measure.CLEANLINESS
                        && (readTwice.contains(column.table()) || outerJoined.contains(column.table())));
    }
}
