package dev.weft.mediator.view.store;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/** Plans that read the bags of one folder. Their fields have the types that are asked for. */
public final class BagReader {
    private static final RelDataType NUMBER = Types.toCalcite(DataType.BIGINT);

    private final Path folder;
    private final PlanRunner runner;

    BagReader(Path folder, PlanRunner runner) {
        this.folder = folder;
        this.runner = runner;
    }

    public RelNode scan(Bag bag, RelDataType type) {
        return unnumbered(numbered(bag, type));
    }

    /** The rows, each followed by its number. */
    public RelNode numbered(Bag bag, RelDataType type) {
        return among(parts(bag, 0, type), JoinRelType.ANTI, bag.removals());
    }

    /** The rows of the parts that came after an earlier state, which the bag {@linkplain Bag#continues continues}. */
    public RelNode added(Bag bag, Bag earlier, RelDataType type) {
        return unnumbered(parts(bag, earlier.parts().size(), type));
    }

    /** The rows that were removed after an earlier state. Some may be among the {@link #added}. */
    public RelNode removed(Bag bag, Bag earlier, RelDataType type) {
        List<Part> removals = Util.skip(bag.removals(), earlier.removals().size());
        return unnumbered(removals.isEmpty() ? none(type) : among(parts(bag, 0, type), JoinRelType.SEMI, removals));
    }

    /** The rows that count, without those of the first part. */
    RelNode later(Bag bag, RelDataType type) {
        return unnumbered(among(parts(bag, 1, type), JoinRelType.ANTI, bag.removals()));
    }

    /** The numbers in some files of removals. */
    RelNode numbers(List<Part> removals) {
        RelDataType type = Types.FACTORY.builder().add("number", NUMBER).build();
        return Plans.unionAll(removals.stream()
                .map(part -> leaf(type, new LocalScan.Parquet(folder.resolve(part.file())), part))
                .toList());
    }

    private RelNode among(RelNode rows, JoinRelType join, List<Part> removals) {
        if (removals.isEmpty()) {
            return rows;
        }
        RelBuilder b = Plans.on(rows).push(numbers(removals));
        int number = rows.getRowType().getFieldCount() - 1;
        return b.join(join, call("=", b.field(2, 0, number), b.field(2, 1, 0))).build();
    }

    private RelNode parts(Bag bag, int from, RelDataType type) {
        List<RelNode> scans = new ArrayList<>();
        for (int at = from; at < bag.parts().size(); at++) {
            Part part = bag.parts().get(at);
            RelNode scan = leaf(withNumber(type), new LocalScan.Numbered(folder.resolve(part.file())), part);
            List<RexNode> fields = new ArrayList<>(Plans.on(scan).fields());
            RexNode first = Literals.of(Bag.rowsIn(bag.parts().subList(0, at)), DataType.BIGINT);
            fields.add(call("+", fields.remove(fields.size() - 1), first));
            scans.add(at == 0 ? scan : LogicalProject.create(scan, List.of(), fields, scan.getRowType(), Set.of()));
        }
        return scans.isEmpty() ? none(type) : Plans.unionAll(scans);
    }

    private RelNode none(RelDataType type) {
        return runner.builder().values(withNumber(type)).build();
    }

    private RelNode leaf(RelDataType type, LocalScan.Place place, Part part) {
        return new LocalScan(runner.builder().getCluster(), type, place, (double) part.rows());
    }

    private static RelDataType withNumber(RelDataType type) {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        type.getFieldList().forEach(field -> row.add(field.getName(), field.getType()));
        return row.add("number", NUMBER).uniquify().build();
    }

    private static RelNode unnumbered(RelNode rows) {
        return LogicalProject.create(
                rows,
                List.of(),
                Util.skipLast(Plans.on(rows).fields()),
                Util.skipLast(rows.getRowType().getFieldNames()),
                Set.of());
    }
}
