package dev.weft.mediator.suggest;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.score.CellScores;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.TableProfile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** What is known of a table's rows, with their corrections and without their rules. */
final class TableEvidence {
    private final PlanRunner runner;
    private final TableProfile profile;
    private final List<Link> foreignKeys;
    private final RelNode rows;
    private final Map<String, Map<String, Suspect>> suspects = new HashMap<>();

    /** A cell that is more likely wrong than right. */
    record Suspect(@Nullable String value, @Nullable String suggestion) {}

    TableEvidence(PlanRunner runner, TableProfile profile, List<Link> foreignKeys, CellScores scores) {
        this.runner = runner;
        this.profile = profile;
        this.foreignKeys = foreignKeys.stream()
                .filter(link -> link.fromTable().equals(profile.name()))
                .toList();
        this.rows = runner.keep(profile.name());
        try (Rows cells = runner.run(scores.suspects(runner))) {
            while (cells.next()) {
                suspects.computeIfAbsent(String.valueOf(cells.get(1)), any -> new HashMap<>())
                        .put(String.valueOf(cells.get(0)), new Suspect((String) cells.get(2), (String) cells.get(5)));
            }
        }
    }

    TableProfile profile() {
        return profile;
    }

    List<Link> foreignKeys() {
        return foreignKeys;
    }

    PlanRunner runner() {
        return runner;
    }

    RelBuilder rows() {
        return runner.builder().push(rows);
    }

    Optional<Suspect> suspect(String row, String column) {
        return Optional.ofNullable(suspects(column).get(row));
    }

    /** A column's suspects, by their rows. */
    Map<String, Suspect> suspects(String column) {
        return suspects.getOrDefault(column, Map.of());
    }

    /** The number of rows of each value of a column, as text. */
    Map<String, Long> counts(String column) {
        RelBuilder b = rows();
        b.filter(b.isNotNull(b.field(column))).project(Expressions.cast(b.field(column), DataType.TEXT));
        Map<String, Long> counts = new HashMap<>();
        runner.run(b.aggregate(b.groupKey(0), b.countStar("rows")).build())
                .toList()
                .forEach(row -> counts.put(String.valueOf(row.get(0)), (Long) Objects.requireNonNull(row.get(1))));
        return counts;
    }
}
