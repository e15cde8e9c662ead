package dev.weft.cleaning.layer;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.key.RowKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Adds row keys to a table as {@link PlanRunner#scan} gives it. A key is made of stored values, so that correcting a cell
 * never renames its row.
 */
public final class Keyed {
    private Keyed() {}

    /** The table that a node reads whole, with or without layers. */
    public static Optional<TableSchema> table(RelNode node) {
        return node instanceof Layered layered
                ? Optional.of(layered.schema())
                : SourceTable.of(node).map(SourceTable::schema);
    }

    /** The rows beneath all layers. */
    public static RelNode stored(RelNode read) {
        return read instanceof Layered layered ? layered.getInput(0) : read;
    }

    /** The read's columns, then the key's {@linkplain RowKey#parts parts}. */
    public static RelNode withParts(RelNode read, RowKey key) {
        if (read instanceof Layered layered) {
            return layered.followedBy(new RowNames(key, false));
        }
        RelBuilder b = Plans.on(read);
        return b.project(Stream.concat(b.fields().stream(), key.parts(b).stream())
                        .toList())
                .build();
    }

    /** The read's columns, then the row's fingerprint and the number that tells identical rows apart. */
    public static RelNode withOccurrence(PlanRunner runner, RelNode read) {
        Layered layered = read instanceof Layered known
                ? known
                : Layered.bare(runner, read, table(read).orElseThrow());
        return layered.followedBy(new RowNames(RowKey.FINGERPRINT, true));
    }

    /**
     * The read's columns, then the key as one text, and the number that tells identical rows apart.
     *
     * @param held the {@link #stored} rows, {@linkplain PlanRunner#share shared}. What is costly to work out from them is too.
     */
    public static RelNode withNames(PlanRunner runner, RelNode read, RelNode held, RowKey key) {
        RowNames names = new RowNames(key, true);
        if (read instanceof Layered) {
            return runner.share(((Layered) Plans.withInputs(read, List.of(held))).followedBy(names));
        }
        Cells cells = new Cells(runner, held, Corrections.none(table(read).orElseThrow()));
        List<RexNode> fields =
                Stream.concat(cells.values().stream(), names.of(cells).stream()).toList();
        RelNode named = cells.builder()
                .project(fields, held.getRowType().getFieldNames())
                .build();
        return key.isFingerprint() ? runner.share(named) : named;
    }
}
