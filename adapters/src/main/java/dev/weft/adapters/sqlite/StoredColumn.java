package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.Column;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A column with its settled type.
 *
 * @param comparable whether SQLite compares its stored values as Weft compares the values that it reads from them
 */
record StoredColumn(Column column, boolean comparable) {
    /** A stored value, with its integers as {@code Long}. */
    static @Nullable Object stored(ResultSet row, int index) throws SQLException {
        Object value = row.getObject(index + 1);
        return value instanceof Integer integer ? Long.valueOf(integer) : value;
    }

    static @Nullable Object read(InferredType type, @Nullable Object stored) throws InferredType.Outgrown {
        if (stored instanceof Long flag
                && (flag == 0 || flag == 1)
                && type.type().equals(DataType.BOOLEAN)) {
            return flag == 1;
        }
        return type.read(stored);
    }
}
