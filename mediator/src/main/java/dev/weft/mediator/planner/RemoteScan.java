package dev.weft.mediator.planner;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/** A leaf whose rows one store gives, as its answer to a part of the plan. */
public final class RemoteScan extends AbstractRelNode {
    private final RelNode pushed;
    private final Store store;
    private final Fragment fragment;

    RemoteScan(RelNode pushed, Store store, Fragment fragment) {
        super(pushed.getCluster(), pushed.getCluster().traitSet());
        this.rowType = pushed.getRowType();
        this.pushed = pushed;
        this.store = store;
        this.fragment = fragment;
    }

    /** The part of the plan that the store was offered. */
    public RelNode pushed() {
        return pushed;
    }

    public String sourceName() {
        return store.name();
    }

    public Fragment fragment() {
        return fragment;
    }

    /**
     * This scan with only the rows that meet one of some conditions on a key, each sent in a request of its own. No row may
     * meet two. A few other rows may come too. Empty if the store cannot test them.
     */
    public Optional<RemoteScan> where(RexNode key, List<RexNode> alternatives) {
        List<Fragment> requests = new ArrayList<>();
        for (RexNode condition : alternatives) {
            Pushdown answer =
                    store.push(LogicalFilter.create(KeysIntoAggregates.apply(pushed, key, condition), condition));
            if (answer instanceof Pushdown.Exact exact) {
                requests.add(exact.fragment());
            } else if (answer instanceof Pushdown.Superset superset && alternatives.size() == 1) {
                requests.add(superset.fragment());
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(
                requests.size() == 1
                        ? new RemoteScan(LogicalFilter.create(pushed, alternatives.get(0)), store, requests.get(0))
                        : new RemoteScan(
                                Nodes.filter(pushed, List.of(Expressions.call("or", alternatives))),
                                store,
                                new InTurn(requests)));
    }

    private record InTurn(List<Fragment> requests) implements Fragment {
        @Override
        public String request() {
            return requests.stream().map(Fragment::request).collect(Collectors.joining("\n"));
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            requests.forEach(request -> request.fetch(sink, cancellation));
        }
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("source", sourceName()).item("request", fragment.request());
    }

    /** The same fragment, for another place in the plan. */
    RemoteScan again() {
        return new RemoteScan(pushed, store, fragment);
    }
}
