package dev.weft.cleaning.match;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.operator.Planning;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * One execution of a match: its records and its pairs, held in the engine. For a plan that is only explained, the records
 * are not fetched and there are no pairs.
 */
record Run(Match match, Planning planning, RelNode records, RelNode pairs) {
    /** Compares the records, of which all further values have been asked. */
    static Run of(Records records, Planning planning) {
        Match match = records.match();
        Pairs pairs = new Pairs(records);
        PlanRunner runner = planning.runner();
        if (!planning.willRun()) {
            RelNode rows = records.build();
            return new Run(
                    match,
                    planning,
                    rows,
                    none(runner, Types.fields(pairs.between(rows, rows).getRowType())));
        }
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
        return new Run(match, planning, rows, found);
    }

    private static RelNode none(PlanRunner runner, List<Field> fields) {
        return runner.hold(Rows.of(fields, List.of()));
    }

    /** The {@link Clusters#members}. */
    RelNode members() {
        PlanRunner runner = planning.runner();
        return planning.willRun()
                ? runner.hold(
                        Clusters.of(match, runner.count(records), pairs, runner).members())
                : none(runner, Clusters.FIELDS);
    }
}
