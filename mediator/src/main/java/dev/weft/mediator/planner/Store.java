package dev.weft.mediator.planner;

import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.Source;
import org.apache.calcite.rel.RelNode;

/** What a part of a plan can be sent to: one source, or the cluster. */
interface Store {
    String name();

    /** As {@link Source#push}. */
    Pushdown push(RelNode plan);

    /** The likely answer to a plan that will not be sent as it is. */
    default Pushdown tryOut(RelNode plan) {
        return push(plan);
    }

    record OfSource(String name, Source source) implements Store {
        @Override
        public Pushdown push(RelNode plan) {
            return source.push(plan);
        }
    }
}
