package dev.weft.cleaning.layer;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** An inferred decimal has just the digits of its longest stored value, and a rule's repair may well be longer. */
public final class Room {
    private static final int WHOLE_DIGITS = 12;

    private Room() {}

    /** The table with room in some of its columns, unless the source of its stored rows declares their types. */
    public static TableSchema in(TableSchema table, ImmutableBitSet columns, RelNode stored) {
        if (SourceTable.of(stored).orElseThrow().source().declaresTypes()) {
            return table;
        }
        List<Column> all = new ArrayList<>(table.columns());
        for (int at : columns) {
            Column old = all.get(at);
            DataType mostly = old.mostly();
            all.set(
                    at,
                    new Column(
                            old.name(),
                            wider(old.type()),
                            old.nativeType(),
                            mostly == null ? null : wider(mostly),
                            old.comment(),
                            old.doubt()));
        }
        return table.withColumns(List.copyOf(all));
    }

    private static DataType wider(DataType type) {
        int precision = Math.min(DataType.MAX_PRECISION, Math.max(type.precision(), type.scale() + WHOLE_DIGITS));
        return type.kind() == Kind.DECIMAL ? DataType.decimal(precision, type.scale(), type.trimmed()) : type;
    }
}
