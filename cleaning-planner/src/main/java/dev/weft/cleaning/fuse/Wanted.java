package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.isAmong;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What the conditions on fused rows say of the members, on whose fields they are restated here.
 *
 * <pre>
 * Filter(zip = '0150' AND name = 'John')      Filter(zip = '0150' AND name = 'John')
 *   Fuse(by zip)                         =>     Fuse(clusters in which some name = 'John')
 *     Members                                     Filter(zip = '0150')
 *                                                   Members
 * </pre>
 *
 * Rewrites that would change the answer are left out. Members are never filtered one by one on a column that may differ
 * in a cluster: without 'Jonathan', LONGEST would choose 'John'. A condition on two such columns says nothing of any one
 * member, since each may come from another, nor does one on a computed column. No join goes below a fusion, since it
 * would drop or repeat the members that vote. Two fusions in a row stay two, since fused rows may match anew.
 *
 * @param exact those that hold for all members of a cluster or for none
 * @param ofSome those that some member must meet, each on one column whose value is chosen
 */
record Wanted(List<RexNode> exact, List<RexNode> ofSome) {
    private static final int MOST_KEYS = 1_000;
    private static final int FEWEST_ROWS = 1_000;
    private static final double GREATEST_SHARE = 0.2;
    private static final Set<SqlKind> LOGIC =
            Set.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT, SqlKind.IS_NULL, SqlKind.IS_NOT_NULL);

    /** @param conditions on the id and then the fused columns */
    static Wanted of(Fusion fusion, RelNode members, List<RexNode> conditions) {
        List<RexNode> exact = new ArrayList<>();
        List<RexNode> ofSome = new ArrayList<>();
        List<RexNode> fields = Plans.on(members).fields();
        for (RexNode condition : conditions) {
            ImmutableBitSet read = RelOptUtil.InputFinder.bits(condition);
            if (read.isEmpty() || read.get(0)) {
                continue;
            }
            ImmutableBitSet columns = read.shift(-1);
            if (columns.allMatch(at -> fusion.columns().get(at).isChosen())) {
                RexNode restated = FusionFormulas.on(RexUtil.shift(condition, -1), fields);
                ImmutableBitSet differing = columns.except(fusion.equal());
                if (differing.isEmpty()) {
                    exact.add(restated);
                } else if (differing.cardinality() == 1 && cannotFail(condition)) {
                    ofSome.add(restated);
                }
            }
        }
        return new Wanted(exact, ofSome);
    }

    /** A value that loses is not in the fused table, so it must not make a query fail. */
    private static boolean cannotFail(RexNode term) {
        if (term instanceof RexInputRef || Literals.isConstant(term)) {
            return true;
        }
        return term instanceof RexCall call
                && (call.isA(SqlKind.COMPARISON)
                        || call.isA(LOGIC)
                        || Set.of(Comparisons.IN, "like", "ilike", "lower", "upper").stream()
                                .anyMatch(name -> Function.is(call, name)))
                && call.getOperands().stream().allMatch(Wanted::cannotFail);
    }

    /** The members of whole clusters, among which are all that can meet the conditions. */
    RelNode narrow(Fusion fusion, RelNode members, Planning planning) {
        RelNode rows = Plans.on(members).filter(exact).build();
        if (!exact.isEmpty()) {
            planning.explain(fusion.title() + " comes after the conditions on " + fusion.names(exact)
                    + ", in which the rows of a cluster are equal");
        }
        if (!ofSome.isEmpty()) {
            planning.explain(fusion.title() + " comes before the conditions on " + fusion.names(ofSome)
                    + ", and takes only the clusters in which some row meets them");
        }
        return ofSome.stream()
                .filter(condition -> pays(fusion, rows, condition, planning))
                .findFirst()
                .flatMap(condition -> byKeys(fusion, rows, condition, planning))
                .orElse(rows);
    }

    private static boolean pays(Fusion fusion, RelNode rows, RexNode condition, Planning planning) {
        double all = planning.rows(rows);
        return planning.willRun()
                && fusion.byEquality()
                && !fusion.equal().isEmpty()
                && all >= FEWEST_ROWS
                && planning.rows(Plans.on(rows).filter(condition).build()) <= GREATEST_SHARE * all;
    }

    /** Asks which clusters have a row that meets the condition, so that the store sends only those. */
    private static Optional<RelNode> byKeys(Fusion fusion, RelNode rows, RexNode condition, Planning planning) {
        RexNode key = Plans.on(rows).field(fusion.equal().nth(0));
        DataType type = Types.of(key.getType());
        RelNode keys = Plans.on(rows)
                .filter(condition, call("is not null", key))
                .project(key)
                .distinct()
                .limit(0, MOST_KEYS + 1)
                .build();
        List<RexNode> found = planning.runner().run(keys).toList().stream()
                .map(row -> Literals.of(row.get(0), type))
                .toList();
        if (found.size() > MOST_KEYS) {
            return Optional.empty();
        }
        planning.explain(fusion.title() + " reads only the rows with " + Plurals.count(found.size(), "value") + " of "
                + fusion.names(List.of(key)) + ", or with none");
        RexNode alone = call("and", call("is null", key), condition);
        return Optional.of(Plans.on(rows)
                .filter(found.isEmpty() ? alone : call("or", isAmong(key, found), alone))
                .build());
    }
}
