package dev.weft.mediator.view.store;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.type.Types;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;

/** A view as one refresh left it. Later refreshes do not change it. */
public final class Snapshot {
    private final Path folder;
    private final Manifest manifest;

    Snapshot(Path folder, Manifest manifest) {
        this.folder = folder;
        this.manifest = manifest;
    }

    /** The names and types of the plan that was stored, except that all allow NULL. */
    public RelDataType rowType() {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        manifest.columns()
                .forEach(column -> row.add(column.name(), column.type().toCalcite()));
        return row.build();
    }

    public List<Field> fields() {
        return Types.fields(rowType());
    }

    public long rows() {
        return manifest.rows().rows();
    }

    /** When its rows were last written. */
    public Instant builtAt() {
        return Instant.parse(manifest.builtAt());
    }

    /** The text that the last refresh was given to keep. */
    public String builtFrom() {
        return manifest.builtFrom();
    }

    /** Text that stays the same until the rows are written again. */
    public String version() {
        List<Part> files = manifest.rows().files().toList();
        return files.get(manifest.rows().parts().size() - 1).file() + " "
                + files.get(files.size() - 1).file();
    }

    /** Reads the rows. The snapshot must have been {@linkplain ViewStore#open opened} for a runner that is still open. */
    public RelNode scan(PlanRunner runner) {
        return reader(runner).scan(bag(), rowType());
    }

    public BagReader reader(PlanRunner runner) {
        return new BagReader(folder, runner);
    }

    public Bag bag() {
        return manifest.rows();
    }

    public Upkeep upkeep() {
        return manifest.upkeep();
    }
}
