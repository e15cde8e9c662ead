package dev.weft.adapters.trino.engine;

import com.google.common.base.Suppliers;
import dev.weft.adapters.cluster.Parcel;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.trino.client.TrinoConnection;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.wording.Plurals;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A parcel's two ways to the cluster, each prepared once: within a statement, or as a table in the scratch schema. */
final class Shipment {
    /** Rows that are this long before repeats are taken out will hardly fit into a statement. */
    private static final long LONGEST_PACKED = 20L * TrinoConnection.LONGEST_STATEMENT;

    private final Parcel parcel;
    private final List<DataType> types;
    private final Supplier<Optional<String>> query = Suppliers.memoize(this::pack);
    private @Nullable String table;

    Shipment(Parcel parcel) {
        this.parcel = parcel;
        this.types = Types.fieldTypes(parcel.getRowType());
    }

    Parcel parcel() {
        return parcel;
    }

    /** The rows as a query, unless they are too many. Rows that are not at hand are taken to be short. */
    Optional<String> query() {
        return query.get();
    }

    private Optional<String> pack() {
        if (parcel.rows() > Parcel.MOST_TRAVELLING) {
            return Optional.empty();
        }
        Packed packed = new Packed(types);
        if (parcel.isFilled()) {
            try (Rows rows = parcel.read()) {
                while (packed.characters() <= LONGEST_PACKED && rows.next()) {
                    packed.add(rows);
                }
            }
        }
        return packed.characters() <= LONGEST_PACKED ? Optional.of(packed.sql()) : Optional.empty();
    }

    /** A query of the rows in the scratch schema, where the first call puts them. */
    synchronized String uploaded(ScratchSchema scratch, Cancellation cancellation) {
        if (table == null) {
            table = scratch.upload(parcel.read(), types, cancellation);
        }
        return ScratchSchema.query(table, types);
    }

    @Override
    public String toString() {
        String count = Plurals.grouped(parcel.rows(), "row");
        return (parcel.isFilled() ? count : "the rows") + " from " + parcel.origin();
    }
}
