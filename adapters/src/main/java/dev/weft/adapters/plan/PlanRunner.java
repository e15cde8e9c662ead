package dev.weft.adapters.plan;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.tools.RelBuilder;

/**
 * Runs plans across the stores, for one thread and one job. Plans belong to the runner that they were built with.
 *
 * <p>A plan is made of the logical project, filter, join, aggregate, sort, set operations and values, over the leaves
 * that this runner gives. Expressions are Calcite's logic, comparisons, {@code CASE}, {@code COALESCE}, windows and
 * the standard aggregates and ranking functions; casts, arithmetic and all other functions come from
 * {@link dev.weft.adapters.expression.Expressions}, which types them as PostgreSQL does.
 */
public interface PlanRunner extends AutoCloseable {
    /** A new builder. */
    RelBuilder builder();

    /** Whether plans run on a cluster where they can. Rows then cost far more to fetch than to count there. */
    boolean isRemote();

    /** Whether a plan reads a table that the cluster reads itself. */
    boolean isRemote(RelNode plan);

    /** The table's columns. They stay the same for the runner's life. */
    TableSchema schema(TableName table);

    /** All columns of a table, in the order of its {@link #schema}. */
    RelNode scan(TableName table);

    /** Runs a plan now and keeps its rows in the engine until the runner closes, to be read many times. */
    RelNode hold(RelNode plan);

    /** A plan for many others to read, which gives the same rows each time. It is held, unless a cluster can run it again. */
    default RelNode share(RelNode plan) {
        return isRemote(plan) ? plan : hold(plan);
    }

    /** A {@link #scan} for many plans to read. The rows are held, unless the engine scans the table's files itself. Then later plans fail if those have changed. */
    RelNode keep(TableName table);

    /** Copies rows into the engine until the runner closes, and closes them. */
    RelNode hold(Rows rows);

    /** Reads a file in the workspace's cache that {@link #writeParquet} wrote with these fields. */
    RelNode scanParquet(Path file, List<Field> fields);

    /** Runs a plan into a Parquet file, which appears only when complete. Returns the number of rows. */
    long writeParquet(RelNode plan, Path file);

    /** Streams rows into a Parquet file, which appears only when complete. It does not close them. */
    void writeParquet(Rows rows, Path file);

    /** Runs a plan. Other plans may run while its rows are open. */
    Rows run(RelNode plan);

    /** The number of a plan's rows, which is known already if they are held. */
    default long count(RelNode plan) {
        if (plan instanceof Project project) {
            return count(project.getInput());
        }
        if (plan instanceof LocalScan scan
                && (scan.place() instanceof LocalScan.Held || scan.place() instanceof LocalScan.Remote)) {
            return (long) scan.rows();
        }
        RelBuilder builder = builder().push(plan);
        builder.aggregate(builder.groupKey(), builder.countStar("rows"));
        return ((Number) Objects.requireNonNull(
                        run(builder.build()).toList().get(0).get(0)))
                .longValue();
    }

    /** Lets go of something that the runner's plans need, when it closes. */
    void whenClosed(Runnable release);

    @Override
    void close();
}
