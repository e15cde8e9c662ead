package dev.weft.cleaning.match;

import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.operator.Planning;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;

/** One execution of a match: its records and its pairs, held in the engine. */
record Run(Match match, PlanRunner runner, RelNode records, RelNode pairs) {
    /** Compares the records, of which all further values have been asked. */
    static Run of(Records records, Planning planning) {
        Match match = records.match();
        PlanRunner runner = planning.runner();
        Map<String, Long> counts = new LinkedHashMap<>();
        RelNode rows;
        RelNode found;
        if (match.isLearned()) {
            LearnedPairs pairs = new LearnedPairs(records);
            rows = records.hold(runner);
            counts.put("rows read", runner.count(rows));
            found = runner.hold(pairs.among(rows, runner));
        } else {
            Pairs pairs = new Pairs(records);
            rows = records.hold(runner);
            counts.put("rows read", runner.count(rows));
            counts.put("candidates in all passes", Workload.check(records, rows, runner));
            found = runner.hold(pairs.between(rows, rows));
        }
        counts.put("pairs found", runner.count(found));
        planning.count(
                "match " + match.name(),
                () -> runner.builder()
                        .values(
                                counts.keySet().toArray(String[]::new),
                                counts.values().toArray())
                        .build());
        return new Run(match, runner, rows, found);
    }

    /** The {@link Clusters#members}, worked out where the pairs lie. */
    RelNode members() {
        long count = runner.count(records);
        return pairs instanceof LocalScan held && held.place() instanceof LocalScan.Remote
                ? new ClusterRounds(match, runner).members(pairs, count)
                : runner.hold(Clusters.of(match, count, pairs, runner).members());
    }
}
