package dev.weft.mediator.declare;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.layer.Layer;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** The body of a {@code CREATE} statement for cleaning, whose syntax is right. Its names have not been looked up yet. */
public interface Declaration {
    /** The tables that it gives. Each is read as {@code name.part}, and the part "" as the plain name. */
    List<String> parts(Binding binding);

    /** The plan of one of the {@link #parts}. It reads no rows, since a plan may be bound only for its columns. */
    RelNode bind(String part, Binding binding);

    /** Tries it on the data before it is saved, and says what it does. It fails if it cannot work. */
    List<String> tryOut(Binding binding);

    /** The table that it lies over, if it is a rule. */
    default Optional<TableName> table(Binding binding) {
        return Optional.empty();
    }

    /** What it does to its {@link #table}, of which it is given the columns. */
    default Optional<Layer> layer(TableSchema table, Binding binding) {
        return Optional.empty();
    }
}
