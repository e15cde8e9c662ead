package dev.weft.mediator.federation;

import com.google.common.collect.SetMultimap;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.lang3.StringUtils;

/** The text of {@code EXPLAIN} and {@code EXPLAIN ANALYZE}. */
final class Explanation {
    private static final int LONGEST_SHOWN = 4000;
    private static final String SCANNED =
            "scanned as Parquet by DuckDB itself, which skips what the rest does not need";

    private Explanation() {}

    static String cleaning(List<String> lines) {
        return lines.isEmpty() ? "" : "Cleaning:\n" + String.join("\n", lines).indent(2);
    }

    static String planned(Fetch fetch) {
        SetMultimap<Part, Part> waits = fetch.expectedWaits();
        return text(
                fetch,
                part -> Stream.concat(
                                part.offersFiles() ? Stream.of(SCANNED) : Stream.empty(),
                                waits.get(part).stream()
                                        .map(giver -> "waits for the join keys of fragment " + giver.number()
                                                + ", and is sent them if they are few"))
                        .toList());
    }

    /** Describes a fetch whose query has been run. */
    static String measured(Fetch fetch, List<String> joins, long rows, Duration time) {
        return text(fetch, part -> measurements(fetch, part))
                + (joins.isEmpty() ? "" : "\n  -> joins by " + String.join(", ", joins))
                + String.format(
                        Locale.ROOT, "%nResult: %,d %s in %,d ms", rows, rows == 1 ? "row" : "rows", time.toMillis());
    }

    /** Describes what an operator fetched while the query was planned. Work on the engine alone is left out. */
    static String held(Fetch fetch) {
        return fetch.parts().isEmpty()
                ? ""
                : "Read first, and kept in DuckDB:\n"
                        + text(fetch, part -> measurements(fetch, part)).indent(2);
    }

    private static List<String> measurements(Fetch fetch, Part part) {
        List<String> lines = new ArrayList<>();
        part.keysTaken().forEach(keys -> lines.add("sent " + keys));
        if (part.feeds().stream().anyMatch(fetch.streams()::contains)) {
            lines.add("streamed, not stored");
        }
        String estimate = String.format(Locale.ROOT, "estimated rows %,.0f", part.estimatedRows())
                + (part.keysTaken().isEmpty() ? "" : " without keys");
        if (part.files().isPresent()) {
            lines.add(SCANNED);
            lines.add(String.format(
                            Locale.ROOT,
                            "%s, real rows %,d, ",
                            estimate,
                            part.files().get().rows())
                    + fetch.held(part)
                            .map(kept -> String.format(
                                    Locale.ROOT, "of which %,.0f were stored for their keys", kept.rows()))
                            .orElse("not stored"));
            return lines;
        }
        lines.add(part.feeds().stream()
                .map(Feed::traffic)
                .map(traffic -> String.format(
                        Locale.ROOT,
                        "%s, real rows %,d, bytes %,d, time %,d ms",
                        estimate,
                        traffic.rows(),
                        traffic.bytes(),
                        traffic.time().toMillis()))
                .findFirst()
                .orElse(
                        part.sent().isPresent()
                                ? "fetched once, with the same fragment above"
                                : "not fetched, as no row could match"));
        return lines;
    }

    private static String text(Fetch fetch, java.util.function.Function<Part, List<String>> notes) {
        StringBuilder text = new StringBuilder();
        Map<RelNode, RelNode> named = new HashMap<>();
        for (Part part : fetch.parts()) {
            RemoteScan scan = part.scan();
            text.append("Fragment " + part.number() + ", sent to " + scan.sourceName() + ":\n")
                    .append(shortened(scan.fragment().request()).indent(2));
            notes.apply(part).forEach(note -> text.append("  -> ").append(note).append('\n'));
            named.put(
                    scan,
                    new LocalScan(
                            scan.getCluster(), scan.getRowType(), new LocalScan.Held("fragment" + part.number()), 1));
        }
        return text + "The rest, run by DuckDB:\n"
                + shortened(EngineJob.sql(Nodes.replace(fetch.plan(), named)))
                        .indent(2)
                        .stripTrailing();
    }

    private static String shortened(String request) {
        return StringUtils.abbreviateMiddle(request, " ... ", LONGEST_SHOWN);
    }
}
