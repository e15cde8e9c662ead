package dev.weft.mediator.paths;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.discovery.Inquiry;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.paths.PathChoice.Ranked;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers {@code paths}. */
public final class Paths {
    private static final int COST_DIGITS = 2;
    private static final List<Field> PATHS = List.of(
            new Field("rank", BIGINT),
            new Field("tables", DataType.arrayOf(TEXT)),
            new Field("match", TEXT),
            new Field("rows", BIGINT),
            new Field("rows_lost", BIGINT),
            new Field("cleanliness", DOUBLE),
            new Field("cost", DataType.trimmedDecimal(DataType.MAX_PRECISION, COST_DIGITS)),
            new Field("cleanliness_after", DOUBLE),
            new Field("query_cost", BIGINT),
            new Field("basis", TEXT),
            new Field("why", TEXT),
            new Field("sql", TEXT));

    /** How far from each table links are sought that a quick profile left out. A path may be twice as long. */
    private static final int JOINS_AWAY = 4;

    private final Inquiry inquiry;

    public Paths(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The best ways to join some columns, named as the user typed them. */
    public Answer paths(List<String> typedColumns, PathGoal goal) {
        try (IndexSnapshot index = inquiry.open()) {
            List<ColumnName> columns = columns(inquiry, typedColumns, index);
            GraphStore graph = graph(inquiry, columns, index);
            List<Ranked> ranked = meeting(
                    goal, new PathChoice(inquiry.scope(), graph, goal, inquiry::note).rank(columns, inquiry::note));
            List<List<@Nullable Object>> rows = new ArrayList<>();
            Map<String, List<String>> fanOuts = new LinkedHashMap<>();
            for (Ranked each : inquiry.first(ranked, goal.limit(), "paths")) {
                JoinPath path = each.path();
                PathTrust.Outcome cleaned = goal.outcome(path.trust());
                long rank = rows.size() + 1L;
                rows.add(Inquiry.row(
                        rank,
                        path.tree().tables().stream().map(TableName::toString).toList(),
                        path.recovers() ? "nearest" : "exact",
                        Math.round(path.size().rows()),
                        Math.round(path.size().rowsLost()),
                        Inquiry.rounded(path.trust().cleanliness()),
                        amount(cleaned.cost()),
                        Inquiry.rounded(cleaned.cleanliness()),
                        path.queryCost(),
                        path.figures().basis().name().toLowerCase(Locale.ROOT),
                        path.why(each.alike()),
                        String.join(" ", PathSql.clauses(path, columns, graph::profiled))));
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

    static List<ColumnName> columns(Inquiry inquiry, List<String> typed, IndexSnapshot index) {
        return typed.stream().map(name -> inquiry.column(name, index)).toList();
    }

    static GraphStore graph(Inquiry inquiry, List<ColumnName> columns, IndexSnapshot index) {
        return inquiry.graph(index, columns.stream().map(ColumnName::table).toList(), JOINS_AWAY);
    }

    /** The paths that can reach the quality that was asked for. One with no rows has none. */
    private List<Ranked> meeting(PathGoal goal, List<Ranked> ranked) {
        if (goal.quality().isEmpty()) {
            return ranked;
        }
        Map<Boolean, List<Ranked>> able = ranked.stream()
                .filter(each -> each.path().size().rows() > 0)
                .collect(Collectors.partitioningBy(
                        each -> goal.isMetBy(each.path().trust())));
        List<Ranked> reaching = able.getOrDefault(true, List.of());
        List<Ranked> failing = able.getOrDefault(false, List.of());
        failing.stream()
                .map(each -> goal.outcome(each.path().trust()))
                .max(Comparator.comparingDouble(PathTrust.Outcome::cleanliness))
                .ifPresent(best -> inquiry.note((reaching.isEmpty()
                                ? "No path can"
                                : failing.size() + (failing.size() == 1 ? " path is" : " paths are")
                                        + " left out, and cannot")
                        + " reach a cleanliness of "
                        + BigDecimal.valueOf(goal.quality().getAsDouble())
                                .stripTrailingZeros()
                                .toPlainString()
                        + ". Checking every doubted cell gives at most "
                        + BigDecimal.valueOf(best.cleanliness()).setScale(4, RoundingMode.DOWN)
                        + ", at a cost of " + amount(best.cost()).toPlainString() + "."));
        return reaching;
    }

    private static BigDecimal amount(double cost) {
        BigDecimal trimmed = BigDecimal.valueOf(cost)
                .setScale(COST_DIGITS, RoundingMode.HALF_UP)
                .stripTrailingZeros();
        return trimmed.setScale(Math.max(0, trimmed.scale()));
    }
}
