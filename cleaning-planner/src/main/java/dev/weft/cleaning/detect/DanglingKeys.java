package dev.weft.cleaning.detect;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.type.Types;
import dev.weft.linkage.semantic.Operations;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Finds references to rows that do not exist. A mistyped word gets the one key that it is nearest to as suggestion. */
public final class DanglingKeys implements Detector {
    /** The missing row may be what is wrong, so the reference is never certain to be. */
    private static final double ERROR = 0.95;

    /** No suggestions are sought where that would compare more pairs of texts than this. */
    private static final long MOST_COMPARISONS = 2_000_000;

    /**
     * A foreign key, declared or discovered.
     *
     * @param confidence the chance that it is one
     * @param byNormalForm whether its one column may spell the key in any way that its semantic type knows
     */
    public record Reference(ForeignKey key, double confidence, boolean byNormalForm) {}

    private final List<Reference> references;
    private final Map<String, SemanticType> types;

    public DanglingKeys(List<Reference> references, Map<String, SemanticType> types) {
        this.types = types;
        this.references = List.copyOf(references);
    }

    @Override
    public List<RelNode> detect(Subject table) {
        return references.stream()
                .flatMap(reference -> detect(table, reference).stream())
                .toList();
    }

    private List<RelNode> detect(Subject table, Reference reference) {
        PlanRunner runner = table.runner();
        ForeignKey key = reference.key();
        List<Column> columns = key.columns().stream().map(table::column).toList();
        RelBuilder b = runner.builder().push(runner.scan(key.target()));
        RelNode targets = runner.hold(b.project(b.fields(key.targetColumns())).build());
        SemanticType type = reference.byNormalForm() ? types.get(key.columns().get(0)) : null;
        RelNode dangling = runner.hold(dangling(table, columns, targets, type));
        long count = runner.count(dangling);
        if (count == 0) {
            return List.of();
        }
        boolean suggest = columns.size() == 1
                && columns.get(0).type().equals(DataType.TEXT)
                && Math.min(count, table.distinct(columns.get(0))) * runner.count(targets) <= MOST_COMPARISONS;
        // One wrong part is enough to break a compound key, so its parts share the blame.
        double error = 1 - Math.pow(1 - ERROR * reference.confidence(), 1.0 / columns.size());
        String why = "no row of " + key.target() + " has this " + String.join(" and ", key.targetColumns());
        List<RelNode> findings = new ArrayList<>();
        for (Column column : columns) {
            b.push(dangling);
            RexNode value = table.text(b, column);
            RexNode suggestion = Finding.NO_SUGGESTION;
            if (suggest) {
                RelNode nearest = nearest(runner.builder().push(dangling).project(value), targets);
                b.push(nearest).join(JoinRelType.LEFT, b.equals(value, b.field(2, 1, "typed")));
                suggestion = b.field("meant");
            }
            findings.add(new Finding(
                            Literals.text(column.name()), value, Finding.number(error), Literals.text(why), suggestion)
                    .forEachRow(b));
        }
        return findings;
    }

    /** The rows whose reference is filled in and matches no target. */
    private static RelNode dangling(Subject table, List<Column> columns, RelNode targets, @Nullable SemanticType type) {
        RelBuilder b = table.rows();
        List<RexNode> cells = columns.stream().map(it -> table.cell(b, it)).toList();
        List<RexNode> kept = new ArrayList<>(b.fields(List.of(Finding.KEY, Finding.OCCURRENCE)));
        kept.addAll(cells);
        int width = b.fields().size();
        b.filter(cells.stream().map(b::isNotNull).toList()).push(targets).distinct();
        List<RexNode> matches = new ArrayList<>();
        for (int part = 0; part < cells.size(); part++) {
            RexNode target = b.field(2, 1, part);
            matches.add(
                    type == null
                            ? matches(cells.get(part), target)
                            : call(
                                    "=",
                                    Operations.normalForm(type, cells.get(part)),
                                    Operations.normalForm(type, target)));
        }
        return b.join(JoinRelType.LEFT, matches)
                .filter(b.isNull(b.field(width)))
                .project(kept)
                .build();
    }

    /** Stores may give the two ends of a key different types. Text that is no number then matches no number. */
    private static RexNode matches(RexNode cell, RexNode target) {
        DataType from = Types.of(cell.getType());
        DataType to = Types.of(target.getType());
        if ((from.isNumber() && to.isNumber()) || (from.isTemporal() && to.isTemporal())) {
            return call("=", cell, target);
        }
        RexNode cellText = Expressions.cast(cell, DataType.TEXT);
        RexNode targetText = Expressions.cast(target, DataType.TEXT);
        if (from.isNumber() || to.isNumber()) {
            DataType exact = DataType.decimal(DataType.MAX_PRECISION, 10);
            return call("=", Expressions.tryCast(cellText, exact), Expressions.tryCast(targetText, exact));
        }
        return call("=", cellText, targetText);
    }

    /**
     * For each text on the builder, as {@code typed}, the target that is nearer than all others, as {@code meant}. The
     * digits must be the same, since neighbouring numbers name unrelated things.
     */
    private static RelNode nearest(RelBuilder b, RelNode targets) {
        b.distinct().push(targets);
        b.project(Expressions.cast(b.field(0), DataType.TEXT)).distinct();
        b.join(JoinRelType.INNER, b.equals(digits(b.field(2, 0, 0)), digits(b.field(2, 1, 0))));
        b.filter(Spelling.isNear(b, b.field(0), b.field(1)));
        RexNode rank = b.aggregateCall(SqlStdOperatorTable.RANK)
                .over()
                .partitionBy(b.field(0))
                .orderBy(Spelling.distance(b.field(0), b.field(1)))
                .rangeTo(b.currentRow())
                .toRex();
        b.project(List.of(b.field(0), b.field(1), rank), List.of("typed", "target", "rank"));
        b.filter(call("=", b.field("rank"), Literals.integer(1)));
        b.aggregate(
                b.groupKey("typed"),
                b.min("meant", b.field("target")),
                b.count().as("ties"));
        return b.filter(call("=", b.field("ties"), Literals.integer(1))).build();
    }

    private static RexNode digits(RexNode text) {
        return call("regexp_replace", text, Literals.text("[^0-9]"), Literals.text(""), Literals.text("g"));
    }
}
