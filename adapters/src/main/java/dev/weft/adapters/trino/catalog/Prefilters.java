package dev.weft.adapters.trino.catalog;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.FilteredScan;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.sql.Dialect;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Repeats a plan's simple filters on the native columns, where the expression that reads a column would keep them from
 * the connector's indexes and partitions. Each lets through at least the rows of its filter, which stays in the plan.
 */
public final class Prefilters {
    /** Leaves most of a statement's length to the filter itself. */
    private static final int LONGEST = 200_000;

    private final IdentityHashMap<RelNode, List<RexNode>> conditions = new IdentityHashMap<>();
    private final RelNode plan;

    public Prefilters(RelNode plan) {
        this.plan = marked(plan);
    }

    /** The plan to write. Each filtered scan in it is an object of its own, so that its filters reach no other. */
    public RelNode plan() {
        return plan;
    }

    /** A leaf of {@link #plan}, whose fields are the table's columns. */
    public Dialect.Relation relation(RelNode leaf, TrinoTable table, String alias) {
        return table.relation(
                alias,
                conditions.getOrDefault(leaf, List.of()).stream()
                        .flatMap(condition -> onStored(condition, table).stream())
                        .filter(sql -> sql.length() <= LONGEST)
                        .toList());
    }

    private RelNode marked(RelNode node) {
        Optional<FilteredScan> filtered = FilteredScan.of(node);
        if (filtered.isPresent()) {
            return withOwnScan(node, filtered.get().conditions());
        }
        return Plans.replaceInputs(node, this::marked);
    }

    private RelNode withOwnScan(RelNode node, List<RexNode> met) {
        if (met.isEmpty()) {
            return node;
        }
        if (!node.getInputs().isEmpty()) {
            return node.copy(node.getTraitSet(), List.of(withOwnScan(node.getInput(0), met)));
        }
        RelNode scan = LogicalTableScan.create(node.getCluster(), node.getTable(), List.of());
        conditions.put(scan, met);
        return scan;
    }

    private static Optional<String> onStored(RexNode condition, TrinoTable table) {
        boolean listed = Function.is(condition, Comparisons.IN);
        if (!(condition instanceof RexCall call) || !(listed || call.isA(SqlKind.BINARY_COMPARISON))) {
            return Optional.empty();
        }
        List<RexNode> operands = call.getOperands();
        boolean reversed = !listed && operands.get(0) instanceof RexLiteral;
        List<RexNode> constants = reversed ? operands.subList(0, 1) : operands.subList(1, operands.size());
        if (!(operands.get(reversed ? 1 : 0) instanceof RexInputRef field)) {
            return Optional.empty();
        }
        TrinoColumn column = table.columns().get(field.getIndex());
        List<String> written = constants.stream()
                .flatMap(constant -> stored(constant, column).stream())
                .toList();
        if (written.size() < constants.size()) {
            return Optional.empty();
        }
        if (listed || call.isA(SqlKind.EQUALS)) {
            return Optional.of(column.stored() + written.stream().collect(joining(", ", " IN (", ")")));
        }
        SqlKind kind = reversed ? call.getKind().reverse() : call.getKind();
        return (column.hidesInstant() || column.mayHoldZeroDates()) && SqlKind.ORDER_COMPARISON.contains(kind)
                ? Optional.of(column.stored() + " " + kind.sql + " " + written.get(0))
                : Optional.empty();
    }

    private static Optional<String> stored(RexNode constant, TrinoColumn column) {
        Object value = constant instanceof RexLiteral ? Literals.value(constant) : null;
        // A store may fail on a letter that its column's character set lacks.
        if (value instanceof String text && column.hidesText() && text.matches("[ -~]*")) {
            return Optional.of(Dialect.quoteText(text));
        }
        // MySQL finds no row by a year that it cannot store.
        if (column.mayHoldZeroDates() && String.valueOf(value).matches("[1-9]\\d{3}-.*")) {
            if (value instanceof LocalDate day) {
                return Optional.of("DATE '" + day + "'");
            }
            if (value instanceof LocalDateTime time) {
                return Optional.of("TIMESTAMP '" + time.toString().replace('T', ' ') + "'");
            }
        }
        if (value instanceof Instant instant && column.hidesInstant()) {
            String text = instant.toString();
            return text.matches("\\d{4}-.*")
                    ? Optional.of("TIMESTAMP '" + text.replace('T', ' ').replace("Z", " UTC'"))
                    : Optional.empty();
        }
        return Optional.empty();
    }
}
