package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers {@code paths}. */
public final class Paths {
    private static final List<Field> PATHS = List.of(
            new Field("rank", BIGINT),
            new Field("tables", DataType.arrayOf(TEXT)),
            new Field("rows", BIGINT),
            new Field("rows_lost", BIGINT),
            new Field("cleanliness", DOUBLE),
            new Field("cost", BIGINT),
            new Field("cleanliness_after", DOUBLE),
            new Field("query_cost", BIGINT),
            new Field("sql", TEXT));

    private final Inquiry inquiry;

    public Paths(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The best ways to join some columns, named as the user typed them. */
    public Answer paths(Scope scope, List<String> typedColumns, int limit) {
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open()) {
            List<ColumnName> columns =
                    typedColumns.stream().map(scope.catalog()::resolveColumn).toList();
            columns.forEach(column -> Inquiry.checkProfiled(column, index));
            List<JoinPath> paths = new PathChoice(scope, index, inquiry::note).rank(columns);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (JoinPath path : inquiry.first(paths, limit, "paths")) {
                long rank = rows.size() + 1L;
                rows.add(Inquiry.row(
                        rank,
                        path.tree().tables().stream().map(TableName::toString).toList(),
                        Math.round(path.size().rows()),
                        Math.round(path.size().rowsLost()),
                        Inquiry.rounded(path.trust().cleanliness()),
                        path.trust().checks(),
                        Inquiry.rounded(path.trust().cleanlinessAfter()),
                        path.queryCost(),
                        PathSql.write(path.tree(), columns, table -> PathChoice.profile(index, table))));
                path.size().fanOuts().stream()
                        .distinct()
                        .forEach(table -> inquiry.note("Path " + rank + " pairs up all rows that share a row of "
                                + table + ", whether or not they belong together."));
            }
            return inquiry.answer(PATHS, rows);
        }
    }
}
