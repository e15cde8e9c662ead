package dev.weft.mediator.federation;

import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.planner.Cleaning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code EXPLAIN} and {@code EXPLAIN ANALYZE} find.
 *
 * @param earlier what operators fetched while the query was planned; work on the engine alone is left out
 * @param placement with a cluster, what did not go there and why, and what was kept there
 * @param cleaning where each cleaning operator sits, and why
 * @param counts what they did, by name
 */
public record Explanation(
        List<FetchReport> earlier,
        FetchReport main,
        List<String> placement,
        List<String> cleaning,
        List<Cleaning.Lowered> operators,
        List<Map.Entry<String, String>> counts,
        Optional<Run> run) {
    /** How the engine joined, and what came of it. */
    public record Run(List<String> joins, long rows, Duration time) {
        private String text() {
            return (joins.isEmpty() ? "" : "\n  -> joins by " + String.join(", ", joins))
                    + String.format(
                            Locale.ROOT, "%nResult: %s in %,d ms", Plurals.grouped(rows, "row"), time.toMillis());
        }
    }

    public String text() {
        List<String> lines = new ArrayList<>(cleaning);
        counts.forEach(count -> lines.add(count.getKey() + ": " + count.getValue()));
        StringBuilder text = new StringBuilder(
                lines.isEmpty() ? "" : "Cleaning:\n" + String.join("\n", lines).indent(2));
        if (!placement.isEmpty()) {
            text.append("Where it runs:\n").append(String.join("\n", placement).indent(2));
        }
        earlier.forEach(held -> text.append("Read first, and kept in DuckDB:\n")
                .append(held.text().indent(2)));
        return text + main.text() + run.map(Run::text).orElse("");
    }
}
