package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.BOOLEAN;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.workspace.Workspace;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the last profile run found of a table, for {@code describe}. */
public final class ProfileCells {
    public static final List<Field> FIELDS = List.of(
            new Field("semantic_type", TEXT),
            new Field("nulls", BIGINT),
            new Field("distinct", BIGINT),
            new Field("min", TEXT),
            new Field("max", TEXT),
            new Field("median", TEXT),
            new Field("histogram", TEXT),
            new Field("pattern", TEXT),
            new Field("sampled", BOOLEAN));

    /** The cells of a column that has no profile. */
    public static final List<@Nullable Object> NONE = Collections.nCopies(FIELDS.size(), null);

    private final TableName table;
    private final Optional<TableProfile> profile;

    public ProfileCells(Workspace workspace, TableName table) {
        this.table = table;
        this.profile = Indexes.profile(workspace, table).map(StoredProfile::profile);
    }

    /** A column's value for each of the {@link #FIELDS}. */
    public List<@Nullable Object> of(String column) {
        return profile.flatMap(known -> known.column(column))
                .map(ProfileCells::cells)
                .orElse(NONE);
    }

    private static List<@Nullable Object> cells(ColumnProfile column) {
        ColumnFigures figures = new ColumnFigures(column);
        return Inquiry.row(
                column.semanticType(),
                column.nulls(),
                column.distinct(),
                column.min(),
                column.max(),
                figures.quantile(50),
                figures.bars(),
                figures.pattern(),
                column.distribution().sampled());
    }

    /** All figures of a column, one a row. */
    public Rows figures(String column) {
        ColumnProfile known = profile.flatMap(it -> it.column(column))
                .orElseThrow(() -> new WeftException(
                        ErrorCode.NOT_PROFILED,
                        table + "." + column + " has no profile yet. Run `weft profile " + table.source() + "`."));
        return Rows.of(ColumnFigures.FIELDS, new ColumnFigures(known).rows());
    }

    /** The table's size and first key, or how to get them. */
    public String note() {
        return profile.map(known -> String.format(Locale.ROOT, "Rows when last profiled: %,d.", known.rows())
                        + known.keys().stream()
                                .findFirst()
                                .map(key -> " Unique by " + String.join(", ", key) + ".")
                                .orElse("")
                        + (known.columns().stream()
                                        .anyMatch(
                                                column -> column.distribution().sampled())
                                ? " Where `sampled` is true, quantiles, histogram, lengths, patterns and words are estimated from a sample."
                                : ""))
                .orElse("Run `weft profile " + table.source() + "` to fill in the empty columns.");
    }
}
