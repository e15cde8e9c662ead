package dev.weft.mediator.view.store;

import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.collect.ImmutableList;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Writes bags into one folder. Nobody sees them before a manifest names them. */
public final class BagWriter {
    /** Each file costs every query a little. */
    static final int MOST_FILES = 12;

    private final Path folder;
    private final PlanRunner runner;
    private final BagReader reader;

    BagWriter(Path folder, PlanRunner runner) {
        this.folder = folder;
        this.runner = runner;
        this.reader = new BagReader(folder, runner);
    }

    public BagReader reader() {
        return reader;
    }

    public Bag write(RelNode rows) {
        return new Bag(List.of(part(rows)), List.of());
    }

    /** The bag with some rows more, and without those of some {@linkplain BagReader#numbered numbers}. */
    public Bag change(Bag bag, Optional<RelNode> added, Optional<RelNode> removed) {
        return new Bag(followedBy(bag.parts(), added), followedBy(bag.removals(), removed));
    }

    /** The same rows in fewer files, if they lie in many or among many that were removed. */
    public Bag compacted(Bag bag, RelDataType type) {
        Part first = bag.parts().get(0);
        long later = Bag.rowsIn(bag.parts()) - first.rows();
        boolean isWasteful = Bag.rowsIn(bag.removals()) > bag.rows();
        if (!isWasteful && bag.files().count() <= MOST_FILES) {
            return bag;
        } else if (isWasteful || later > first.rows() / 2) {
            return write(reader.scan(bag, type));
        }
        Optional<RelNode> removedFromFirst = Optional.of(bag.removals())
                .filter(removals -> !removals.isEmpty())
                .map(removals -> {
                    RelBuilder b = Plans.on(reader.numbers(removals));
                    return b.filter(call("<", b.field(0), Literals.of(first.rows(), DataType.BIGINT)))
                            .build();
                });
        return change(new Bag(List.of(first), List.of()), Optional.of(reader.later(bag, type)), removedFromFirst);
    }

    private List<Part> followedBy(List<Part> parts, Optional<RelNode> rows) {
        ImmutableList.Builder<Part> all = ImmutableList.<Part>builder().addAll(parts);
        rows.map(this::part).filter(part -> part.rows() > 0).ifPresent(all::add);
        return all.build();
    }

    private Part part(RelNode rows) {
        RelBuilder b = Plans.on(rows);
        List<String> names =
                IntStream.range(0, b.fields().size()).mapToObj(at -> "c" + at).toList();
        b.project(b.fields().stream().map(BagWriter::storable).toList(), names, true);
        try {
            Path file = Files.createDirectories(folder).resolve(UUID.randomUUID() + ".parquet");
            return Part.of(file, runner.writeParquet(b.build(), file));
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.WRITE_FAILED, "Cannot write in " + folder + ". Check the disk and its permissions.", e);
        }
    }

    /** Parquet's intervals have neither a sign nor microseconds, and the engine is slow to read instants. */
    private static RexNode storable(RexNode value) {
        DataType type = Types.of(value.getType());
        DataType stored = storable(type);
        return stored.equals(type) ? value : Expressions.engineCast(value, stored);
    }

    private static DataType storable(DataType type) {
        return switch (type.kind()) {
            case INTERVAL -> DataType.TEXT;
            case TIMESTAMPTZ -> DataType.TIMESTAMP;
            case ARRAY -> DataType.arrayOf(storable(type.elementType()));
            default -> type;
        };
    }
}
