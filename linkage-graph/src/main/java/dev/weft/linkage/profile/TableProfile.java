package dev.weft.linkage.profile;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.ForeignKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a table held when it was profiled.
 *
 * @param primaryKey the declared key, or empty
 * @param keys the column sets that are exactly unique and never NULL: the declared key, then single columns from the
 *     left, then compound ones
 * @param foreignKeys those that the store declares
 * @param typeLibrary the digest of the semantic types that were looked for
 */
public record TableProfile(
        TableName name,
        String comment,
        long rows,
        List<ColumnProfile> columns,
        List<String> primaryKey,
        List<List<String>> keys,
        List<ForeignKey> foreignKeys,
        String typeLibrary) {

    /** The column of exactly this name. */
    public Optional<ColumnProfile> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public boolean hasColumns(List<String> names) {
        return names.stream().allMatch(name -> column(name).isPresent());
    }

    /** The columns that its author chose, without the {@code _id} that a document store puts first. */
    public Stream<ColumnProfile> ownColumns() {
        return columns.stream().filter(column -> !column.isDocumentId());
    }

    /** The profiles of columns that the table is known to have. */
    public List<ColumnProfile> columnsNamed(List<String> names) {
        return names.stream().map(name -> column(name).orElseThrow()).toList();
    }

    /** The failure of work that goes by the profile of a table that has other columns now. */
    public static WeftException outdated(TableName table) {
        return new WeftException(
                ErrorCode.SCHEMA_CHANGED,
                "The columns of " + table + " have changed. Run `weft profile " + table.source() + "`.");
    }
}
