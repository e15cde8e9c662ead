package dev.weft.mediator.federation;

import com.google.common.collect.SetMultimap;
import dev.weft.adapters.cluster.ClusterQuery;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.lang3.StringUtils;

/** A cut plan, and what is known of each of its fragments. */
public record FetchReport(RelNode plan, List<Sent> fragments) {
    private static final int LONGEST_SHOWN = 4000;
    private static final String SCANNED =
            "scanned as Parquet by DuckDB itself, which skips what the rest does not need";

    /**
     * One fragment.
     *
     * @param notes how it is fetched
     * @param figures what that took; "" before a run
     */
    public record Sent(int number, RemoteScan scan, List<String> notes, String figures) {
        public String request() {
            return shortened(scan.fragment().request());
        }
    }

    static FetchReport planned(Fetch fetch) {
        SetMultimap<PlanPart, PlanPart> waits = fetch.expectedWaits();
        return of(fetch, part -> {
            List<String> notes = parcels(part);
            if (part.offersFiles()) {
                notes.add(SCANNED);
            }
            waits.get(part)
                    .forEach(giver -> notes.add("waits for the join keys of fragment " + giver.number()
                            + ", and is sent them if they are few"));
            return new Sent(part.number(), part.scan(), notes, "");
        });
    }

    /** Describes a fetch whose query has been run. */
    static FetchReport measured(Fetch fetch) {
        return of(fetch, part -> {
            List<String> notes = parcels(part);
            part.keysTaken().forEach(keys -> notes.add("sent " + keys));
            if (part.feeds().stream().anyMatch(fetch.streams()::contains)) {
                notes.add("streamed, not stored");
            }
            if (part.files().isPresent()) {
                notes.add(SCANNED);
            }
            return new Sent(part.number(), part.scan(), notes, figures(fetch, part));
        });
    }

    private static List<String> parcels(PlanPart part) {
        return new ArrayList<>(part.scan().fragment() instanceof ClusterQuery query ? query.notes() : List.of());
    }

    private static FetchReport of(Fetch fetch, Function<PlanPart, Sent> describe) {
        return new FetchReport(
                fetch.plan(), fetch.parts().stream().map(describe).toList());
    }

    private static String figures(Fetch fetch, PlanPart part) {
        String estimate = String.format(Locale.ROOT, "estimated rows %,.0f", part.estimatedRows())
                + (part.keysTaken().isEmpty() ? "" : " without keys");
        if (part.files().isPresent()) {
            return String.format(
                            Locale.ROOT,
                            "%s, real rows %,d, ",
                            estimate,
                            part.files().get().rows())
                    + fetch.held(part)
                            .map(kept -> String.format(
                                    Locale.ROOT, "of which %,.0f were stored for their keys", kept.rows()))
                            .orElse("not stored");
        }
        return part.feeds().stream()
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
                                : "not fetched, as no row could match");
    }

    String text() {
        StringBuilder text = new StringBuilder();
        Map<RelNode, RelNode> named = new HashMap<>();
        for (Sent sent : fragments) {
            RemoteScan scan = sent.scan();
            text.append("Fragment " + sent.number() + ", sent to " + scan.sourceName() + ":\n")
                    .append(sent.request().indent(2));
            Stream.concat(sent.notes().stream(), Stream.of(sent.figures()))
                    .filter(note -> !note.isEmpty())
                    .forEach(note -> text.append("  -> ").append(note).append('\n'));
            named.put(
                    scan,
                    new LocalScan(
                            scan.getCluster(), scan.getRowType(), new LocalScan.Held("fragment" + sent.number()), 1));
        }
        return text + "The rest, run by DuckDB:\n"
                + shortened(EngineJob.sql(Nodes.replace(plan, named))).indent(2).stripTrailing();
    }

    static String shortened(String request) {
        return StringUtils.abbreviateMiddle(request, " ... ", LONGEST_SHOWN);
    }
}
