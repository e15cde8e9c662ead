package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.store.GraphStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers {@code paths}. */
public final class Paths {
    private static final List<Field> PATHS = List.of(
            new Field("rank", BIGINT),
            new Field("tables", DataType.arrayOf(TEXT)),
            new Field("match", TEXT),
            new Field("rows", BIGINT),
            new Field("rows_lost", BIGINT),
            new Field("cleanliness", DOUBLE),
            new Field("cost", BIGINT),
            new Field("cleanliness_after", DOUBLE),
            new Field("query_cost", BIGINT),
            new Field("why", TEXT),
            new Field("sql", TEXT));

    /** How far from each table links are sought that a quick profile left out. A path may be twice as long. */
    private static final int JOINS_AWAY = 4;

    private final Inquiry inquiry;

    public Paths(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The best ways to join some columns, named as the user typed them. */
    public Answer paths(List<String> typedColumns, int limit) {
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open()) {
            List<ColumnName> columns = typedColumns.stream()
                    .map(inquiry.scope().catalog()::resolveColumn)
                    .toList();
            columns.forEach(column -> Inquiry.checkProfiled(column, index));
            GraphStore graph =
                    inquiry.graph(index, columns.stream().map(ColumnName::table).toList(), JOINS_AWAY);
            List<List<JoinPath>> groups = new PathChoice(inquiry.scope(), graph, inquiry::note).rank(columns);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            Map<String, List<String>> fanOuts = new LinkedHashMap<>();
            for (List<JoinPath> group : inquiry.first(groups, limit, "paths")) {
                JoinPath path = group.get(0);
                long rank = rows.size() + 1L;
                rows.add(Inquiry.row(
                        rank,
                        path.tree().tables().stream().map(TableName::toString).toList(),
                        path.recovers() ? "nearest" : "exact",
                        Math.round(path.size().rows()),
                        Math.round(path.size().rowsLost()),
                        Inquiry.rounded(path.trust().cleanliness()),
                        path.trust().checks(),
                        Inquiry.rounded(path.trust().cleanlinessAfter()),
                        path.queryCost(),
                        path.why(group.subList(1, group.size())),
                        PathSql.write(path, columns, table -> PathChoice.profile(graph, table))));
                path.fanOuts()
                        .forEach(fanOut -> fanOuts.computeIfAbsent(fanOut, unused -> new ArrayList<>())
                                .add(String.valueOf(rank)));
            }
            fanOuts.forEach(
                    (fanOut, ranks) -> inquiry.note("Fan-out: " + (ranks.size() == 1 ? "path " : "each of the paths ")
                            + String.join(", ", ranks) + " " + fanOut + "."));
            return inquiry.answer(PATHS, rows);
        }
    }
}
