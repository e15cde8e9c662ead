package dev.weft.mediator;

import com.google.common.collect.Lists;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.mediator.QueryPlan.Kind;
import dev.weft.mediator.QueryPlan.Step;
import dev.weft.mediator.federation.Explanation;
import dev.weft.mediator.federation.FetchReport;
import dev.weft.mediator.inspect.PlanWords;
import dev.weft.mediator.planner.Cleaning;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/**
 * Turns a cut plan into the steps of a {@link QueryPlan}. By then a cleaning operator has dissolved into plain algebra,
 * so it is put above the lowest step that has all the fragments of its tables beneath it.
 */
final class PlanSteps {
    private final Explanation explanation;
    private final FetchReport report;

    /** The outermost first. */
    private final List<Cleaning.Lowered> unplaced;

    private PlanSteps(Explanation explanation, FetchReport report, List<Cleaning.Lowered> unplaced) {
        this.explanation = explanation;
        this.report = report;
        this.unplaced = unplaced;
    }

    static QueryPlan of(Explanation explanation) {
        List<Cleaning.Lowered> unplaced = new ArrayList<>(explanation.operators());
        PlanSteps main = new PlanSteps(explanation, explanation.main(), unplaced);
        Step root = main.step(explanation.main().plan());
        List<Step> earlier = explanation.earlier().stream()
                .map(held -> new PlanSteps(explanation, held, unplaced).step(held.plan()))
                .toList();
        List<String> notes = new ArrayList<>(explanation.cleaning());
        explanation.operators().forEach(operator -> notes.removeAll(operator.lines()));
        notes.addAll(explanation.placement());
        explanation
                .run()
                .map(Explanation.Run::joins)
                .filter(joins -> !joins.isEmpty())
                .ifPresent(joins -> notes.add("The engine joins by " + String.join(", ", joins) + "."));
        return new QueryPlan(
                main.cleaned(root, any -> true),
                earlier,
                notes,
                explanation.run().map(run -> new QueryPlan.Run(run.rows(), run.time())));
    }

    private Step step(RelNode node) {
        List<Step> inputs = new ArrayList<>();
        node.getInputs().forEach(input -> inputs.add(step(input)));
        SubQuery.replacePlans(node, plan -> {
            inputs.add(new Step(Kind.ENGINE, "Sub-query", "", List.of(), List.of(), List.of(step(plan))));
            return plan;
        });
        return cleaned(own(node, inputs), operator -> covers(node, operator));
    }

    private Step own(RelNode node, List<Step> inputs) {
        if (node instanceof RemoteScan) {
            FetchReport.Sent sent = report.fragments().stream()
                    .filter(it -> it.scan().equals(node))
                    .findFirst()
                    .orElseThrow();
            return new Step(
                    Kind.STORE,
                    sent.scan().sourceName() + ", fragment " + sent.number(),
                    sent.request(),
                    sent.notes(),
                    sent.figures().isEmpty() ? List.of() : List.of(sent.figures()),
                    inputs);
        }
        if (node instanceof Project project && project.getProjects().stream().noneMatch(PlanWords::computes)) {
            return inputs.get(0);
        }
        return new Step(Kind.ENGINE, PlanWords.title(node), PlanWords.code(node), List.of(), List.of(), inputs);
    }

    private boolean covers(RelNode node, Cleaning.Lowered operator) {
        if (node.getInputs().isEmpty() && !(node instanceof RemoteScan)) {
            return false;
        }
        List<RemoteScan> scans = report.fragments().stream()
                .map(FetchReport.Sent::scan)
                .filter(scan -> !Collections.disjoint(Nodes.tables(scan.pushed()), operator.tables()))
                .toList();
        return !scans.isEmpty() && Nodes.leaves(node).containsAll(scans);
    }

    private Step cleaned(Step step, Predicate<Cleaning.Lowered> belongs) {
        Step top = step;
        for (Cleaning.Lowered operator :
                Lists.reverse(unplaced.stream().filter(belongs).toList())) {
            unplaced.remove(operator);
            List<String> figures = explanation.counts().stream()
                    .filter(count -> operator.counted().contains(count.getKey()))
                    .map(count -> count.getKey() + ": " + count.getValue())
                    .toList();
            top = new Step(Kind.CLEANING, "Clean", "", operator.lines(), figures, List.of(top));
        }
        return top;
    }
}
