package dev.weft.cleaning.map;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Lists all that a target cannot show: each value of a cell on which the rows of one identity disagree, and each value
 * of rows that have no identity.
 */
public final class Conflicts {
    public static final String PART = "conflicts";

    private static final List<String> FIELDS = List.of("target", "id", "identity", "column", "value", "rows", "keep");

    private Conflicts() {}

    public static RelNode of(Target target, List<Target.Feed> feeds) {
        RelBuilder b = Plans.builder(feeds.get(0).rows().getCluster());
        List<Integer> columns = target.others();
        for (Target.Feed feed : feeds) {
            List<Value> identity = target.identityOf(feed.values());
            RexNode exists = Value.exists(identity);
            b.push(feed.rows())
                    .project(
                            Value.spelt(identity),
                            array(columns.stream()
                                    .map(at -> text(target.names().get(at)))
                                    .toList()),
                            array(columns.stream()
                                    .map(at -> shown(feed.values().get(at), exists))
                                    .toList()),
                            array(columns.stream()
                                    .map(at -> named(target.columns().get(at).keep()))
                                    .toList()));
        }
        b.push(new Unnest(b.union(true, feeds.size()).build(), List.of(1, 2, 3)));
        b.project(b.fields(List.of(0, 4, 5, 6)), List.of("identity", "column", "value", "keep"), true);
        b.filter(b.isNotNull(b.field("value"))).aggregate(b.groupKey(0, 1, 2, 3), b.countStar("rows"));
        b.projectPlus(b.aggregateCall(SqlStdOperatorTable.COUNT)
                .over()
                .partitionBy(b.field("identity"), b.field("column"))
                .rowsUnbounded()
                .as("values"));
        RexNode losesValues = b.and(
                b.greaterThan(b.field("values"), Literals.integer(1)),
                b.not(call("is not distinct from", b.field("keep"), named(Keep.ALL))));
        b.filter(b.or(b.isNull(b.field("identity")), losesValues));
        List<RexNode> fields =
                new ArrayList<>(List.of(text(target.name()), Identity.key(target.name(), b.field("identity"))));
        fields.addAll(b.fields(FIELDS.subList(fields.size(), FIELDS.size())));
        return b.project(fields, FIELDS, true).build();
    }

    private static RexNode shown(Value value, RexNode exists) {
        RexNode text = asText(Keys.identity(value.term()));
        return value.isConstant() ? Value.where(exists, text) : text;
    }

    private static RexNode named(Keep keep) {
        return Literals.of(keep == Keep.AGREED ? null : keep.name(), DataType.TEXT);
    }

    private static RexNode array(List<RexNode> texts) {
        return call("array", texts.isEmpty() ? List.of(NO_TEXT) : texts);
    }
}
