package dev.weft.cleaning.lineage;

import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.type.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeFactory;

/**
 * Traces a recursion, whose rows take their answers along from round to round. The step may ask other questions of the
 * previous round than were asked of it, so it is traced again until no new one comes up.
 */
final class TracedRecursions {
    private static final int MOST_QUESTIONS = 500;

    private final Tracer tracer;
    private final Deque<Open> open = new ArrayDeque<>();

    /** The questions that each round answers, and those that the step has asked of the previous one. */
    private record Open(List<AskedMeasure<Integer>> answered, List<AskedMeasure<Integer>> wanted) {}

    TracedRecursions(Tracer tracer) {
        this.tracer = tracer;
    }

    Traced trace(Recursion recursion, List<AskedMeasure<Integer>> asked) {
        List<AskedMeasure<Integer>> wanted = new ArrayList<>(asked.stream()
                .filter(question -> recursion.keepsRepeats() || question.measure() != Measure.IDENTITY)
                .distinct()
                .toList());
        while (true) {
            // With answers in them, rows that came before would look new, and a cycle would never end.
            if (!wanted.isEmpty() && !recursion.keepsRepeats()) {
                throw Reads.untraceable("a recursion with UNION, unlike one with UNION ALL");
            } else if (wanted.size() > MOST_QUESTIONS) {
                throw Reads.untraceable("a recursion that mixes so many columns");
            }
            List<AskedMeasure<Integer>> answered = List.copyOf(wanted);
            open.push(new Open(answered, wanted));
            RelNode step = tracer.answered(recursion.getRight(), answered);
            open.pop();
            if (wanted.size() == answered.size()) {
                RelNode start = tracer.answered(recursion.getLeft(), answered);
                return answered.isEmpty() && !asksAnything(recursion)
                        ? picked(recursion, recursion, answered, asked)
                        : picked(Plans.withInputs(recursion, List.of(start, step)), recursion, answered, asked);
            }
        }
    }

    private static boolean asksAnything(RelNode node) {
        return !Reads.questions(node).isEmpty() || node.getInputs().stream().anyMatch(TracedRecursions::asksAnything);
    }

    Traced previous(Recursion.Previous previous, List<AskedMeasure<Integer>> asked) {
        Open round = open.peek();
        if (round == null) {
            // A sub-query of a step that has been traced already.
            return picked(previous, previous, List.of(), asked);
        }
        asked.stream().filter(question -> !round.wanted().contains(question)).forEach(round.wanted()::add);
        RelDataTypeFactory.Builder row =
                Types.FACTORY.builder().addAll(previous.getRowType().getFieldList());
        round.answered()
                .forEach(question -> row.add("lineage", question.measure().type()));
        RelNode wider =
                new Recursion.Previous(previous.getCluster(), row.uniquify().build());
        return picked(wider, previous, round.answered(), asked);
    }

    /** Finds each question among those whose answers follow the original's columns. */
    private static Traced picked(
            RelNode plan, RelNode original, List<AskedMeasure<Integer>> answered, List<AskedMeasure<Integer>> asked) {
        if (answered.isEmpty() && asked.isEmpty()) {
            return new Traced(plan, width(original), List.of());
        }
        Traced all = Traced.endingInAnswers(plan, original);
        List<List<Factor>> lineages = asked.stream()
                .map(answered::indexOf)
                .map(at -> at < 0 ? List.<Factor>of() : all.lineages().get(at))
                .toList();
        return new Traced(all.plan(), all.width(), lineages).keeping(asked.size(), original);
    }
}
