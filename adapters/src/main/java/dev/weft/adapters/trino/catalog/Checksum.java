package dev.weft.adapters.trino.catalog;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.trino.client.TrinoConnection;
import java.util.List;

/**
 * A table's version as a sum of hashes of its rows, which the cluster works out. Nothing cheaper holds for every
 * connector, view and row filter.
 *
 * <p>Trino's {@code checksum} is given only bytes. On other values it takes -0 for 0, and a NULL element for a zero.
 */
public final class Checksum {
    /** Trino's {@code concat} takes 127 operands. */
    private static final int MOST_OPERANDS = 100;

    private Checksum() {}

    public static TableVersion of(TrinoTable table, TrinoConnection connection, Cancellation cancellation) {
        List<String> cells = table.columns().stream()
                .map(each -> hash(each.read("t"), each.column().type()))
                .toList();
        List<String> sums = connection
                .texts(
                        "SELECT count(*), to_hex(checksum(" + together(cells) + ")) FROM " + table.sql() + " AS t",
                        cancellation)
                .get(0);
        String shape = table.columns().stream()
                .map(each -> Dialect.quote(each.column().name()) + each.column().nativeType())
                .collect(joining());
        return TableVersion.of(
                String.join(":", sums) + ":" + Hashing.farmHashFingerprint64().hashUnencodedChars(shape));
    }

    private static String together(List<String> hashes) {
        return hashes.size() <= MOST_OPERANDS
                ? hashes.stream().map(hash -> ", " + hash).collect(joining("", "xxhash64(concat(X'', X''", "))"))
                : together(Lists.transform(Lists.partition(hashes, MOST_OPERANDS), Checksum::together));
    }

    /** Eight bytes, also for NULL, so that no value can pass for a part of its neighbour. */
    private static String hash(String value, DataType type) {
        String bytes = switch (type.kind()) {
            case BYTES -> value;
            case REAL -> "to_ieee754_32(" + value + ")";
            case DOUBLE -> "to_ieee754_64(" + value + ")";
            case ARRAY ->
                "to_utf8(array_join(transform(" + value + ", e -> to_hex(" + hash("e", type.elementType()) + ")), ''))";
            default -> "to_utf8(CAST(" + value + " AS varchar))";
        };
        return "coalesce(xxhash64(" + bytes + "), X'0000000000000000')";
    }
}
