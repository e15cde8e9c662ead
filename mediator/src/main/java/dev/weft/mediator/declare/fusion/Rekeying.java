package dev.weft.mediator.declare.fusion;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.fuse.Fused;
import dev.weft.cleaning.fuse.Fusion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Makes a foreign key refer to fused rows. A value that refers to no row, or to rows of several clusters, stays.
 *
 * @param keepsKey whether it gets the fused row's values of the key's columns, or else the fused id in its first column
 */
record Rekeying(Reference reference, Fusion fusion, Members members, boolean keepsKey) {
    /**
     * The rows with the foreign key updated.
     *
     * @param fields where the referring columns are in them
     * @param refers whether a row has this foreign key
     */
    RelNode apply(RelNode rows, List<Integer> fields, Function<RelBuilder, RexNode> refers) {
        RelBuilder b = Plans.on(rows);
        List<RexNode> updated = new ArrayList<>(b.fields());
        RexNode hasKey = refers.apply(b);
        b.push(newKeys());
        List<RexNode> same = new ArrayList<>();
        for (int at = 0; at < fields.size(); at++) {
            RexNode from = b.field(2, 0, fields.get(at));
            RexNode to = b.field(2, 1, at);
            same.add(Members.meet(from, to) ? call("=", from, to) : call("=", Members.text(from), Members.text(to)));
        }
        b.join(JoinRelType.LEFT, same);
        int id = updated.size() + fields.size();
        for (int at = 0; at < (keepsKey ? fields.size() : 1); at++) {
            RexNode now = call("case", hasKey, b.field(keepsKey ? id + 1 + at : id), Literals.untypedNull());
            RexNode old = updated.get(fields.get(at));
            updated.set(fields.get(at), Members.either(now, keepsKey ? old : Members.text(old)));
        }
        return b.project(updated, rows.getRowType().getFieldNames(), true).build();
    }

    /** Each old key, its fused id, and if it is kept the new key. */
    private RelNode newKeys() {
        RelBuilder b = Plans.on(new Fused(fusion, Fused.Part.MEMBERS, members.plan()));
        if (members.sides().size() > 1) {
            b.filter(call("=", b.field("source"), Literals.text(reference.to().alias())));
        }
        List<Integer> key = reference.key();
        List<RelBuilder.AggCall> calls = new ArrayList<>(List.of(b.min("id", b.field(0))));
        if (keepsKey) {
            key.forEach(column -> calls.add(b.aggregateCall(
                    Aggregates.named("any_value"),
                    b.field(Fused.MEMBER_FIELDS + members.names().size() + column))));
        }
        calls.add(b.max("other", b.field(0)));
        List<RexNode> old = key.stream()
                .map(column -> Keys.identity(b.field(Fused.MEMBER_FIELDS + column)))
                .toList();
        return b.aggregate(b.groupKey(old), calls)
                .filter(call("=", b.field(key.size()), b.field(b.fields().size() - 1)))
                .build();
    }
}
