package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import java.util.function.ObjLongConsumer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Builds and reads plans whose rows are a distinct value, as text, and the number of rows that hold it. */
final class Counts {
    private Counts() {}

    static RelNode of(PlanRunner runner, RelNode table, int column, DataType type) {
        RelBuilder b = runner.builder().push(table);
        b.project(b.field(column));
        b.filter(b.isNotNull(b.field(0)));
        // Where equal values print alike, only the distinct ones need be printed.
        if (Axis.has(type)) {
            b.aggregate(b.groupKey(0), b.countStar("rows"));
            return b.project(ValueCounter.asText(b.field(0), type), b.field(1)).build();
        }
        b.project(ValueCounter.asText(b.field(0), type));
        return b.aggregate(b.groupKey(0), b.countStar("rows")).build();
    }

    static void read(PlanRunner runner, RelNode counts, ObjLongConsumer<String> action) {
        try (Rows rows = runner.run(counts)) {
            while (rows.next()) {
                action.accept(String.valueOf(rows.get(0)), number(rows.get(1)));
            }
        }
    }

    /** A count, or a sum of counts, which is NULL over no rows. */
    static long number(@Nullable Object value) {
        return value == null ? 0 : ((Number) value).longValue();
    }
}
