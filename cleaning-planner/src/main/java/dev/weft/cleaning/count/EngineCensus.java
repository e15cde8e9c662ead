package dev.weft.cleaning.count;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.adapters.expression.Literals.text;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.PlanRunner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Takes a {@link Census} from values that the engine has counted. */
final class EngineCensus {
    /** No detector takes more than this share of a column for errors of one sort. */
    private static final double RARE = 0.06;

    private final PlanRunner runner;
    private final RelNode values;
    private final int most;
    private final Map<String, Census.Value> listed = new HashMap<>();

    /** Takes held rows of a text and its count. */
    EngineCensus(PlanRunner runner, RelNode values, int most) {
        this.runner = runner;
        this.values = values;
        this.most = most;
    }

    Census take(int column, long rows, DataType type, @Nullable Predicate<String> wanted) {
        long distinct = runner.count(values);
        if (distinct <= most) {
            list(values(), 1);
            long filled = listed.values().stream().mapToLong(Census.Value::rows).sum();
            return new Census(column, rows, filled, distinct, List.copyOf(listed.values()));
        }
        RelBuilder b = values();
        b.aggregate(b.groupKey(), b.sum(b.field(1)));
        long filled =
                ((Number) requireNonNull(runner.run(b.build()).toList().get(0).get(0))).longValue();
        int some = Math.max(1, most / 10);
        int rare = (int) Math.min(most, RARE * (double) filled + 100);
        b = values();
        list(b.filter(call(">", b.field(1), integer(1))).sortLimit(0, some, b.desc(b.field(1)), b.field(0)), 1);
        b = values();
        list(b.filter(LargeTable.oneIn(distinct / some, b.field(0))), distinct / some);
        if (type.equals(DataType.TEXT)) {
            list(ofRareOutline(rare), 0);
        } else if (type.isNumber() || type.isTemporal()) {
            listEnds(type.isNumber() ? DataType.DOUBLE : type, rare);
        }
        if (wanted != null) {
            listPassing(wanted);
        }
        return new Census(column, rows, filled, distinct, List.copyOf(listed.values()));
    }

    private RelBuilder values() {
        return runner.builder().push(values);
    }

    /** The least and greatest values, and those that are not of the type. */
    private void listEnds(DataType type, int count) {
        RelBuilder b = values();
        RelNode typed =
                runner.hold(b.projectPlus(Expressions.tryCast(b.field(0), type)).build());
        list(b.push(typed).filter(b.isNull(b.field(2))).sortLimit(0, most, b.field(0)), 0);
        list(b.push(typed).filter(b.isNotNull(b.field(2))).sortLimit(0, count, b.field(2)), 0);
        list(b.push(typed).filter(b.isNotNull(b.field(2))).sortLimit(0, count, b.desc(b.field(2))), 0);
    }

    /** An outline keeps a text's punctuation, its number of digits, and where it has small and capital letters. */
    private RelBuilder ofRareOutline(int count) {
        RelBuilder b = values();
        RexNode outline = call("translate", b.field(0), text("012345678"), text("999999999"));
        outline = call("regexp_replace", outline, text("[a-z]+( [a-z]+)*"), text("a"), text("g"));
        outline = call("regexp_replace", outline, text("[A-Z]+"), text("A"), text("g"));
        RelNode outlined = runner.hold(b.projectPlus(outline).build());
        b.push(outlined).push(outlined).aggregate(b.groupKey(2), b.count());
        b.filter(call("<=", b.field(1), integer(count)));
        b.join(JoinRelType.INNER, b.equals(b.field(2, 0, 2), b.field(2, 1, 0)));
        return b.sortLimit(0, count, b.field(4), b.field(0));
    }

    private void list(RelBuilder b, long standsFor) {
        try (Rows rows = runner.run(b.project(b.field(0), b.field(1)).build())) {
            while (rows.next()) {
                add(rows, standsFor);
            }
        }
    }

    private void listPassing(Predicate<String> wanted) {
        int limit = listed.size() + most;
        try (Rows rows = runner.run(values)) {
            while (listed.size() < limit && rows.next()) {
                if (wanted.test((String) requireNonNull(rows.get(0)))) {
                    add(rows, 0);
                }
            }
        }
    }

    private void add(Rows row, long standsFor) {
        String text = (String) requireNonNull(row.get(0));
        long rows = (Long) requireNonNull(row.get(1));
        listed.putIfAbsent(text, new Census.Value(text, rows, rows * standsFor));
    }
}
