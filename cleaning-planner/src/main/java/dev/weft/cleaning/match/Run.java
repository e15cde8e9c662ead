package dev.weft.cleaning.match;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.operator.Planning;
import org.apache.calcite.rel.RelNode;

/** One execution of a match: its records and its pairs, held in the engine. */
record Run(Match match, PlanRunner runner, RelNode records, RelNode pairs) {
    /** Compares the records, of which all further values have been asked. */
    static Run of(Records records, Planning planning) {
        Match match = records.match();
        Pairs pairs = new Pairs(records);
        PlanRunner runner = planning.runner();
        RelNode rows = records.hold(runner);
        long comparisons = Workload.check(records, rows, runner);
        RelNode found = runner.hold(pairs.between(rows, rows));
        planning.count(
                "match " + match.name(),
                () -> runner.builder()
                        .values(
                                new String[] {"rows read", "candidates in all passes", "pairs found"},
                                runner.count(rows),
                                comparisons,
                                runner.count(found))
                        .build());
        return new Run(match, runner, rows, found);
    }

    /** The {@link Clusters#members}. */
    RelNode members() {
        return runner.hold(
                Clusters.of(match, runner.count(records), pairs, runner).members());
    }
}
