package dev.weft.mediator.listing;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.BOOLEAN;
import static dev.weft.adapters.data.DataType.TEXT;
import static dev.weft.adapters.data.DataType.TIMESTAMPTZ;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.history.Branch;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.history.Timeline;
import dev.weft.mediator.history.Tree;
import dev.weft.mediator.output.Answer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps and branches, as rows. */
public final class StepListings {
    private static final List<Field> STEP = List.of(
            new Field("step", BIGINT),
            new Field("parent", BIGINT),
            new Field("time", TIMESTAMPTZ),
            new Field("author", TEXT),
            new Field("kind", TEXT),
            new Field("change", TEXT));

    private StepListings() {}

    /** The steps of the current branch. */
    public static Answer current(Tree tree) {
        Timeline timeline = tree.timeline(tree.current());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Step step : timeline.steps()) {
            rows.add(row(step, timeline.undoneBy(step).isPresent()));
        }
        return new Answer(
                Rows.of(fields(new Field("undone", BOOLEAN)), rows),
                tree.branches().size() == 1
                        ? List.of()
                        : List.of("These are the steps of " + tree.current().name() + ". --all shows every branch."));
    }

    public static Answer all(Tree tree) {
        ListMultimap<Long, String> on = ArrayListMultimap.create();
        ListMultimap<Long, String> undoneOn = ArrayListMultimap.create();
        for (Branch branch : tree.branches()) {
            Timeline timeline = tree.timeline(branch);
            for (Step step : timeline.steps()) {
                on.put(step.id(), branch.name());
                timeline.undoneBy(step).ifPresent(undo -> undoneOn.put(step.id(), branch.name()));
            }
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Step step : tree.steps()) {
            rows.add(row(step, String.join(", ", on.get(step.id())), String.join(", ", undoneOn.get(step.id()))));
        }
        return new Answer(Rows.of(fields(new Field("branches", TEXT), new Field("undone_on", TEXT)), rows), List.of());
    }

    public static Answer difference(Tree tree, Branch one, Branch other) {
        Set<Long> first = inForce(tree, one);
        Set<Long> differing = Sets.symmetricDifference(first, inForce(tree, other));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Step step : tree.steps()) {
            if (differing.contains(step.id())) {
                rows.add(row(step, first.contains(step.id()) ? one.name() : other.name()));
            }
        }
        return new Answer(
                Rows.of(fields(new Field("only_in", TEXT)), rows),
                rows.isEmpty()
                        ? List.of("The same steps are in force on " + one.name() + " and " + other.name() + ".")
                        : List.of());
    }

    public static Answer branches(Tree tree) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Branch branch : tree.branches()) {
            rows.add(Arrays.asList(branch.name(), branch.isCurrent(), branch.head()));
        }
        return new Answer(
                Rows.of(
                        List.of(new Field("branch", TEXT), new Field("current", BOOLEAN), new Field("step", BIGINT)),
                        rows),
                List.of());
    }

    private static Set<Long> inForce(Tree tree, Branch branch) {
        return tree.timeline(branch).stepsInForce().stream().map(Step::id).collect(Collectors.toSet());
    }

    private static List<Field> fields(Field... more) {
        return Stream.concat(STEP.stream(), Stream.of(more)).toList();
    }

    private static List<@Nullable Object> row(Step step, Object... more) {
        List<@Nullable Object> row = new ArrayList<>(Arrays.asList(
                step.id(),
                step.parent() == 0 ? null : step.parent(),
                step.time(),
                step.author(),
                step.kind(),
                step.change().describe()));
        row.addAll(List.of(more));
        return row;
    }
}
