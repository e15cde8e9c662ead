package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.TRUE;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Windows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The rows of all inputs as one table, with only the values that are asked for. Each row gets a number in the order of
 * side and id, by which ties go, and its place in the order of each sorted pass. Values are asked for first; then the
 * table is {@linkplain #build built}.
 */
final class Records {
    private final Match match;
    private final List<List<RexNode>> values = new ArrayList<>();
    private final int side;
    private final List<Integer> ids;
    private final List<Integer> roles;

    /** @param wanted for each side of a pair, what its row must meet */
    Records(Match match, List<RexNode> wanted) {
        this.match = match;
        side = add(new Key(Literals.text(Match.SIDES.get(0)), Literals.text(Match.SIDES.get(1))));
        ids = List.of(add(0, match.id(0)), add(1, match.id(1)));
        roles = List.of(add(0, wanted.get(0)), add(1, wanted.get(1)));
        match.passes().forEach(this::keys);
    }

    static Records all(Match match) {
        return new Records(match, Collections.nCopies(2, TRUE));
    }

    Match match() {
        return match;
    }

    /** Asks for a value of one side's rows, and returns its place. It is NULL in the rows of another input. */
    int add(int of, RexNode value) {
        RexNode other = match.links() ? Literals.REX.makeNullLiteral(Types.nullable(value.getType())) : value;
        return add(of == 0 ? new Key(value, other) : new Key(other, value));
    }

    int add(Key key) {
        List<RexNode> value = match.links() ? List.of(key.left(), key.right()) : List.of(key.left());
        if (!values.contains(value)) {
            values.add(value);
        }
        return values.indexOf(value);
    }

    List<Integer> keys(Pass pass) {
        return pass.keys().stream().map(this::add).toList();
    }

    int side() {
        return side;
    }

    int id(int of) {
        return ids.get(of);
    }

    /** Where it is true that a row may be this side of a pair. */
    int role(int of) {
        return roles.get(of);
    }

    /** Rows are numbered from 1. */
    int number() {
        return values.size();
    }

    int place(Pass sorted) {
        return number() + 1 + sortedPasses().indexOf(sorted);
    }

    private List<Pass> sortedPasses() {
        return match.passes().stream()
                .filter(Pass.Neighbourhood.class::isInstance)
                .toList();
    }

    RelNode build() {
        RelBuilder b = Plans.builder(match.input(0).getCluster());
        for (int input = 0; input < match.inputs().size(); input++) {
            int at = input;
            b.push(match.input(at))
                    .project(values.stream().map(value -> value.get(at)).toList(), List.of(), true);
        }
        b.union(true, match.inputs().size());
        List<RexNode> byId = b.fields(match.links() ? List.of(side, id(0), id(1)) : List.of(id(0)));
        List<RexNode> numbers = new ArrayList<>(List.of(rowNumber(b, byId)));
        for (Pass pass : sortedPasses()) {
            List<RexNode> keys = b.fields(keys(pass));
            RexNode place =
                    rowNumber(b, Stream.concat(keys.stream(), byId.stream()).toList());
            numbers.add(call("case", call("is not null", keys.get(0)), place, Literals.of(null, DataType.BIGINT)));
        }
        return b.projectPlus(numbers).build();
    }

    private static RexNode rowNumber(RelBuilder b, List<RexNode> order) {
        return Windows.rowNumber(
                b, List.of(), order.stream().distinct().map(b::nullsLast).toList());
    }

    /** Some of these records, chosen as if at random but the same each time. */
    RelNode sample(RelNode rows, int count) {
        RelBuilder b = Plans.on(rows);
        RexNode hash = Function.call("hash", Types.toCalcite(DataType.BIGINT), List.of(b.field(number())));
        return b.sortLimit(0, count, hash).build();
    }

    /** Builds the table in the engine. It fails unless the ids tell the rows apart. */
    RelNode hold(PlanRunner runner) {
        RelNode held = runner.hold(build());
        for (int input = 0; input < match.inputs().size(); input++) {
            RelBuilder b = Plans.on(held);
            b.filter(call("=", b.field(side), Literals.text(Match.SIDES.get(input))));
            b.aggregate(b.groupKey(id(input)), b.countStar("rows"));
            b.filter(call("or", call("is null", b.field(0)), call(">", b.field(1), Literals.integer(1))));
            for (List<@Nullable Object> row :
                    runner.run(b.sortLimit(0, 1, b.field(0)).build()).toList()) {
                throw new WeftException(
                        ErrorCode.BAD_VALUE,
                        "The match " + match.name() + " cannot tell the rows of its "
                                + (match.links() ? Match.SIDES.get(input) + " " : "") + "input apart: "
                                + (row.get(0) == null
                                        ? "a key is NULL"
                                        : row.get(1) + " rows have the key " + row.get(0))
                                + ". Name columns that do with KEY (...).");
            }
        }
        return held;
    }
}
