package dev.weft.linkage.cluster;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Unnest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Turns columns into rows, so that one grouping counts them all. */
public final class Unpivot {
    private Unpivot() {}

    /** Repeats each row once for each of the numbers, which becomes its last field. */
    public static RelBuilder repeat(RelBuilder b, Collection<Integer> numbers) {
        List<RexNode> fields = new ArrayList<>(b.fields());
        b.projectPlus(call(
                "array",
                numbers.stream()
                        .sorted()
                        .map(number -> Literals.integer(number))
                        .toList()));
        b.push(new Unnest(b.build(), List.of(fields.size())));
        fields.add(b.field(fields.size() + 1));
        return b.project(fields);
    }

    /** The value that goes with a number, or NULL if none does. There must be at least one. */
    public static RexNode choose(RexNode number, Map<Integer, RexNode> values) {
        List<RexNode> cases = new ArrayList<>();
        values.keySet().stream().sorted().forEach(each -> {
            cases.add(call("=", number, Literals.integer(each)));
            cases.add(values.get(each));
        });
        cases.add(Literals.untypedNull());
        return call("case", cases);
    }

    /** Whether a number is one of these, of which there must be at least one. */
    public static RexNode isAmong(RelBuilder b, RexNode number, Collection<Integer> numbers) {
        return b.or(numbers.stream()
                .map(each -> call("=", number, Literals.integer(each)))
                .toList());
    }

    /** Takes numbered texts of each row, and gives rows of a number and its text, which may be NULL. */
    public static RelBuilder texts(RelBuilder b, Map<Integer, RexNode> texts) {
        List<Integer> numbers = texts.keySet().stream().sorted().toList();
        b.project(
                call(
                        "array",
                        numbers.stream().map(each -> Literals.integer(each)).toList()),
                call("array", numbers.stream().map(texts::get).toList()));
        b.push(new Unnest(b.build(), List.of(0, 1)));
        return b.project(b.field(2), b.field(3));
    }

    /** The distinct rows of {@link #texts}, each followed by how often it occurs. */
    public static RelBuilder counts(RelBuilder b, Map<Integer, RexNode> texts) {
        return texts(b, texts).aggregate(b.groupKey(0, 1), b.countStar("rows"));
    }
}
