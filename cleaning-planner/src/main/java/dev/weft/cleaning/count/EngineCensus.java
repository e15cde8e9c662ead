package dev.weft.cleaning.count;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.whole;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.semantic.Operations;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private final int column;
    private final int most;

    /** Rows of a text and its count. */
    private final RelNode values;

    /** Plans of a text, its count and what each of its rows stands for. The first that has a text decides. */
    private final List<RelNode> lists = new ArrayList<>();

    private final Map<String, Census.Value> listed = new HashMap<>();

    EngineCensus(PlanRunner runner, RelNode table, int column, int most) {
        this.runner = runner;
        this.column = column;
        this.most = most;
        RelBuilder b = runner.builder().push(table);
        b.project(b.field(CountedByEngine.CELLS + column)).filter(b.isNotNull(b.field(0)));
        this.values = runner.share(b.aggregate(b.groupKey(0), b.count()).build());
    }

    Census take(long rows, DataType type, @Nullable SemanticType meaning) {
        long distinct = runner.count(values);
        if (distinct <= most) {
            try (Rows all = runner.run(values)) {
                while (all.next()) {
                    add(all, 1);
                }
            }
            long filled = listed.values().stream().mapToLong(Census.Value::rows).sum();
            return new Census(column, rows, filled, distinct, List.copyOf(listed.values()));
        }
        RelBuilder b = values();
        b.aggregate(b.groupKey(), b.sum(b.field(1)));
        long filled = whole(runner.run(b.build()).toList().get(0).get(0));
        return some(rows, filled, distinct, type, meaning);
    }

    /** The census of a column with too many values to list. */
    Census some(long rows, long filled, long distinct, DataType type, @Nullable SemanticType meaning) {
        int some = Math.max(1, most / 10);
        int rare = (int) Math.min(most, RARE * (double) filled + 100);
        RelBuilder b = values();
        list(b.filter(call(">", b.field(1), integer(1))).sortLimit(0, some, b.desc(b.field(1)), b.field(0)), 1);
        b = values();
        list(b.filter(CountedByEngine.oneIn(distinct / some, b.field(0))), distinct / some);
        if (type.equals(DataType.TEXT)) {
            list(ofRareOutline(rare), 0);
        } else if (type.isNumber() || type.isTemporal()) {
            listEnds(type.isNumber() ? DataType.DOUBLE : type, rare);
        }
        b = runner.builder().pushAll(lists).union(true, lists.size());
        try (Rows read = runner.run(b.sort(3).build())) {
            while (read.next()) {
                add(read, whole(read.get(2)));
            }
        }
        if (meaning != null) {
            listMisfits(meaning);
        }
        return new Census(column, rows, filled, distinct, List.copyOf(listed.values()));
    }

    private RelBuilder values() {
        return runner.builder().push(values);
    }

    /** The least and greatest values, and those that are not of the type. */
    private void listEnds(DataType type, int count) {
        RelBuilder b = values();
        RelNode typed = runner.share(
                b.projectPlus(Expressions.tryCast(b.field(0), type)).build());
        list(b.push(typed).filter(b.isNull(b.field(2))).sortLimit(0, most, b.field(0)), 0);
        list(b.push(typed).filter(b.isNotNull(b.field(2))).sortLimit(0, count, b.field(2), b.field(0)), 0);
        list(b.push(typed).filter(b.isNotNull(b.field(2))).sortLimit(0, count, b.desc(b.field(2)), b.field(0)), 0);
    }

    /** An outline keeps a text's punctuation, its number of digits, and where it has small and capital letters. */
    private RelBuilder ofRareOutline(int count) {
        RelBuilder b = values();
        RexNode outline = call("translate", b.field(0), text("012345678"), text("999999999"));
        outline = call("regexp_replace", outline, text("[a-z]+( [a-z]+)*"), text("a"), text("g"));
        outline = call("regexp_replace", outline, text("[A-Z]+"), text("A"), text("g"));
        RelNode outlined = runner.share(b.projectPlus(outline).build());
        b.push(outlined).push(outlined).aggregate(b.groupKey(2), b.count());
        b.filter(call("<=", b.field(1), integer(count)));
        b.join(JoinRelType.INNER, b.equals(b.field(2, 0, 2), b.field(2, 1, 0)));
        return b.sortLimit(0, count, b.field(4), b.field(0));
    }

    private void list(RelBuilder b, long standsFor) {
        lists.add(b.project(b.field(0), b.field(1), Literals.of(standsFor, DataType.BIGINT), integer(lists.size()))
                .build());
    }

    private void listMisfits(SemanticType meaning) {
        int limit = listed.size() + most;
        RelBuilder b = values();
        try (Rows rows = runner.run(
                b.filter(Operations.mayBeMisfit(meaning, b.field(0))).sort(0).build())) {
            while (listed.size() < limit && rows.next()) {
                if (TypeInference.isMisfit(meaning, (String) requireNonNull(rows.get(0)))) {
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
