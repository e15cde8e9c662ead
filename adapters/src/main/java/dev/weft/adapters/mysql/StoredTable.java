package dev.weft.adapters.mysql;

import com.google.common.hash.Hashing;
import dev.weft.adapters.source.TableVersion;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A table as the server has it.
 *
 * @param sql its quoted name
 * @param columns those that the selection shows
 */
record StoredTable(String sql, List<StoredColumn> columns) {
    /**
     * A sum of hashes of all rows, which the server works out. Nothing cheaper is safe: the time of a table's last
     * change is kept to the second, cached, and lost at a restart.
     */
    TableVersion version(MySqlConnection connection) {
        String row = columns.stream()
                .map(column -> column.isLong() ? "SHA2(" + column.read("t") + ", 256)" : column.read("t"))
                .map(value -> ", QUOTE(CONVERT(" + value + " USING binary))")
                .collect(Collectors.joining("", "CONCAT_WS(',', ''", ")"));
        // A row that is too long to hash gives NULL, and so a sum that no other rows reach.
        String hash = "COALESCE(CAST(CONV(LEFT(SHA2(" + row + ", 256), 16), 16, 10) AS DECIMAL(20,0)), -1"
                + "0".repeat(40) + ")";
        List<String> sums = connection
                .texts("SELECT COUNT(*), SUM(" + hash + ") FROM " + sql + " AS t")
                .get(0);
        String shape = columns.stream()
                .map(column ->
                        Quoting.name(column.column().name()) + column.column().type())
                .collect(Collectors.joining());
        return sums.get(1).startsWith("-")
                ? TableVersion.UNKNOWN
                : TableVersion.of(String.join(":", sums) + ":"
                        + Hashing.farmHashFingerprint64().hashUnencodedChars(shape));
    }
}
