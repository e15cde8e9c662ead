package dev.weft.mediator.planner;

import dev.weft.adapters.cluster.Cluster;
import dev.weft.adapters.cluster.ClusterSession;
import dev.weft.adapters.cluster.Parcel;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.sql.Untranslatable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The cluster, as a store to which the parts of one plan are offered. Whatever reads nothing on the cluster is worked
 * out locally, and goes along as a {@link Parcel}.
 *
 * <pre>
 * Join(crm.orders, Filter(files.cities))  =&gt;  Join(crm.orders, Parcel)
 * </pre>
 */
public final class ClusterStore implements Store {
    /** Constant rows up to this many are written as they are. */
    private static final int FEW_VALUES = 20;

    private final Cluster cluster;
    private final ClusterSession session;
    private final Estimates estimates;
    private final Packing packing;
    private final boolean useScratch;
    private final Set<TableName> local = new HashSet<>();
    private final Set<String> reasons = new LinkedHashSet<>();

    /** Works out local rows. */
    public interface Packing {
        /** A plan's rows, of which it may stop to count once there are more than so many. */
        Parcel pack(RelNode rows, long most);
    }

    /** The store for this plan, which fails if a table of it differs from the cluster's. */
    public ClusterStore(
            RelNode plan,
            Estimates estimates,
            Cluster cluster,
            ClusterSession session,
            Packing packing,
            boolean useScratch) {
        this.estimates = estimates;
        this.cluster = cluster;
        this.session = session;
        this.packing = packing;
        this.useScratch = useScratch;
        findLocal(plan, UsedFields.all(plan));
    }

    private RelNode findLocal(RelNode node, ImmutableBitSet used) {
        SourceTable.of(node).ifPresent(table -> {
            List<String> columns = used.asList().stream()
                    .map(table.schema().columnNames()::get)
                    .toList();
            cluster.whyLocal(table, columns).ifPresent(why -> {
                local.add(table.schema().name());
                reasons.add(why + ", so this machine reads those rows, however many they are.");
            });
        });
        return below(node, used, this::findLocal);
    }

    @Override
    public String name() {
        return cluster.name();
    }

    /** Whether the plan reads any rows that are on the cluster. */
    public boolean isRead(RelNode plan) {
        return Nodes.leaves(plan).stream()
                .anyMatch(leaf -> (leaf instanceof LocalScan scan && scan.place() instanceof LocalScan.Remote)
                        || SourceTable.of(leaf)
                                .filter(table -> !local.contains(table.schema().name()))
                                .isPresent());
    }

    /** Rows are packed only for a plan that can be written. */
    @Override
    public Pushdown push(RelNode plan) {
        if (Nodes.all(plan).stream()
                .anyMatch(node -> node instanceof Join && isRead(node) && estimates.hasLargeRangeJoin(node))) {
            return refused("in a join on a range without a key, " + name() + " would try every pair of rows");
        }
        return tryOut(plan) instanceof Pushdown.Exact ? write(plan, true) : Pushdown.REFUSED;
    }

    @Override
    public Pushdown tryOut(RelNode plan) {
        return Nodes.hasParameters(plan) ? Pushdown.REFUSED : write(plan, false);
    }

    /** Why tables and the parts that were refused so far stay local, a sentence for each cause. */
    public List<String> reasons() {
        return List.copyOf(reasons);
    }

    private Pushdown write(RelNode plan, boolean inEarnest) {
        try {
            return new Pushdown.Exact(session.write(withParcels(plan, UsedFields.all(plan), inEarnest), useScratch));
        } catch (Untranslatable e) {
            return refused(String.valueOf(e.getMessage()));
        }
    }

    private Pushdown refused(String why) {
        reasons.add("Left to DuckDB, with all that depends on it: " + why + ".");
        return Pushdown.REFUSED;
    }

    private RelNode withParcels(RelNode node, ImmutableBitSet used, boolean inEarnest) {
        if (isPackable(node)) {
            RelNode narrow = used.isEmpty() ? withoutValues(node) : UsedFields.narrow(node, used);
            Parcel parcel = inEarnest
                    ? packing.pack(narrow, useScratch ? Long.MAX_VALUE : Parcel.MOST_TRAVELLING)
                    : new Parcel(narrow, "", 0, Optional.empty());
            if (useScratch || parcel.rows() <= Parcel.MOST_TRAVELLING) {
                return UsedFields.padded(parcel, node, used);
            }
            // A join of local tables may have more rows than they have.
            if (Nodes.leaves(node).size() == 1) {
                throw new Untranslatable(String.format(
                        Locale.ROOT,
                        "more than %,d rows %s from %s, and no scratch schema is named (--scratch)",
                        Parcel.MOST_TRAVELLING,
                        parcel.isFilled() ? "come" : "are expected",
                        parcel.origin()));
            }
        }
        return below(node, used, (part, itsUsed) -> withParcels(part, itsUsed, inEarnest));
    }

    /** The node with each input and sub-query replaced, knowing which of their fields are used. */
    private static RelNode below(
            RelNode node, ImmutableBitSet used, BiFunction<RelNode, ImmutableBitSet, RelNode> replace) {
        List<RelNode> inputs = IntStream.range(0, node.getInputs().size())
                .mapToObj(at -> replace.apply(node.getInput(at), UsedFields.ofInput(node, at, used)))
                .toList();
        return SubQuery.replacePlansByUse(Plans.withInputs(node, inputs), (use, plan) -> {
            RelNode read =
                    use == SubQuery.Use.EXISTS ? new FieldTrimming(plan.getCluster()).trim(withoutValues(plan)) : plan;
            return replace.apply(read, UsedFields.all(read));
        });
    }

    /** Rows that are only counted travel without any of their values. */
    private static RelNode withoutValues(RelNode rows) {
        return Plans.project(rows, List.of(Literals.integer(1)));
    }

    private boolean isPackable(RelNode node) {
        List<RelNode> leaves = new ArrayList<>(Nodes.leaves(node));
        leaves.removeIf(
                leaf -> leaf instanceof Values values && values.getTuples().size() <= FEW_VALUES);
        return !leaves.isEmpty()
                && leaves.stream().noneMatch(Recursion.Previous.class::isInstance)
                && Nodes.width(node) > 0
                && !Nodes.hasParameters(node)
                && !isRead(node);
    }
}
