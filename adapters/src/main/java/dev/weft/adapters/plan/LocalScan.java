package dev.weft.adapters.plan;

import dev.weft.adapters.source.ParquetFiles;
import java.nio.file.Path;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** A leaf whose rows the engine reads by itself. Fields go by position, whatever their names. */
public final class LocalScan extends AbstractRelNode {
    /** Where the rows are. */
    public sealed interface Place {}

    /** A table in the engine. */
    public record Held(String name) implements Place {}

    /** A table in a cluster's scratch schema. Only the cluster reads it. */
    public record Remote(String name) implements Place {}

    /** Rows on their way into the engine, which can be read once. */
    public record Streamed(String name) implements Place {}

    /** A Parquet file in the workspace's cache. */
    public record Parquet(Path file) implements Place {}

    /** A {@link Parquet} file, and as the last field each row's position in it, from 0. */
    public record Numbered(Path file) implements Place {}

    /** The files that a source offers in place of a fragment's rows. */
    public record Offered(ParquetFiles files) implements Place {}

    private final Place place;
    private final double rows;

    /** A scan of about this many rows. */
    public LocalScan(RelOptCluster cluster, RelDataType rowType, Place place, double rows) {
        super(cluster, cluster.traitSet());
        this.rowType = rowType;
        this.place = place;
        this.rows = rows;
    }

    public Place place() {
        return place;
    }

    public double rows() {
        return rows;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("place", place);
    }
}
