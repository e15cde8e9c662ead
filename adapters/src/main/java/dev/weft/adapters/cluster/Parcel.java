package dev.weft.adapters.cluster;

import dev.weft.adapters.data.Rows;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;

/** A leaf whose rows Weft has, and must bring to the cluster. A session uses one object for the same rows. */
public final class Parcel extends AbstractRelNode {
    /** So many rows can travel within a statement. More need a scratch schema. */
    public static final int MOST_TRAVELLING = 10_000;

    private final String origin;
    private final long rows;
    private final Optional<Supplier<Rows>> content;

    /**
     * A parcel with the fields of a plan.
     *
     * @param origin what the rows come from, for messages
     * @param content absent in a plan that is not run, where the number of rows is a guess
     */
    public Parcel(RelNode shape, String origin, long rows, Optional<Supplier<Rows>> content) {
        super(shape.getCluster(), shape.getCluster().traitSet());
        this.rowType = shape.getRowType();
        this.origin = origin;
        this.rows = rows;
        this.content = content;
    }

    public String origin() {
        return origin;
    }

    public long rows() {
        return rows;
    }

    public boolean isFilled() {
        return content.isPresent();
    }

    /** The rows of a filled parcel, from their start. */
    public Rows read() {
        return content.orElseThrow().get();
    }
}
