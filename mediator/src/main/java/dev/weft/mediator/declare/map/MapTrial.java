package dev.weft.mediator.declare.map;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.map.Conflicts;
import dev.weft.cleaning.map.Target;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Tries a new map on the data, and says what each target holds and what it cannot show. */
final class MapTrial {
    private final MapTargets targets;
    private final Binding binding;

    MapTrial(MapTargets targets, Binding binding) {
        this.targets = targets;
        this.binding = binding;
    }

    List<String> run() {
        targets.clauses().forEach(this::checkExpressions);
        Feeds feeds = new Feeds(targets, binding);
        List<String> report = new ArrayList<>();
        for (String name : targets.names()) {
            Target target = targets.named(binding.name(), name);
            List<Target.Feed> fed = feeds.of(target);
            report.add(size(target, fed));
            report.addAll(conflicts(target, fed));
        }
        return report;
    }

    /** The clauses of one FROM share its rows, so none may add or merge rows. And a key must come out the same twice. */
    private void checkExpressions(Into into) {
        RelNode bare = binding.rows(into.from().selecting(List.of()));
        if (!SubQuery.isDeterministic(bare)) {
            throw into.from().error("These rows depend on random(), so references would miss their rows.");
        }
        for (Into.Item item : into.items()) {
            for (Phrase expression : item.expressions()) {
                RelNode plan =
                        expression.isName() ? bare : binding.rows(into.from().selecting(List.of(expression)));
                if (!SubQuery.isDeterministic(plan)) {
                    throw expression.error("A map must give the same rows each time, so it cannot use random().");
                } else if (stepsAcrossRows(plan) > stepsAcrossRows(bare)) {
                    throw expression.error(
                            "This must give one value for each row, from that row alone. Put an aggregate, "
                                    + "a window or unnest in FROM, or merge values with KEEP.");
                }
            }
        }
    }

    private static int stepsAcrossRows(RelNode plan) {
        boolean isOne = plan instanceof Aggregate
                || plan instanceof Unnest
                || (plan instanceof Project project && project.containsOver());
        return (isOne ? 1 : 0)
                + plan.getInputs().stream().mapToInt(MapTrial::stepsAcrossRows).sum();
    }

    private String size(Target target, List<Target.Feed> feeds) {
        RelBuilder b = Plans.on(target.rows(feeds));
        b.aggregate(b.groupKey(), b.countStar("rows"), b.count(true, "keys", b.field(0)));
        List<@Nullable Object> counts = binding.runner().run(b.build()).toList().get(0);
        if (!Objects.equals(counts.get(0), counts.get(1))) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE,
                    "Two identities of " + target.title() + " have the same key. Give the target another name.");
        }
        return target.title() + " has " + counted(counts.get(0), "row") + ".";
    }

    private List<String> conflicts(Target target, List<Target.Feed> feeds) {
        RelBuilder b = Plans.on(Conflicts.of(target, feeds));
        b.project(
                b.field("column"),
                b.field("keep"),
                b.isNull(b.field("identity")),
                b.field("identity"),
                b.field("rows"));
        b.aggregate(b.groupKey(0, 1, 2), b.count(true, "identities", b.field(3)), b.sum(b.field(4)));
        String where = " See " + target.map() + "." + Conflicts.PART + ".";
        List<String> lines = new ArrayList<>();
        for (List<@Nullable Object> row :
                binding.runner().run(b.sort(2, 0).build()).toList()) {
            String column = target.title() + "." + row.get(0);
            if (Boolean.TRUE.equals(row.get(2))) {
                lines.add(column + " leaves out the values of " + counted(row.get(4), "row") + " with no identity."
                        + where);
            } else {
                lines.add(column + " has several values for " + counted(row.get(3), "identity")
                        + (row.get(1) == null
                                ? ", so reading those cells fails. Mend the rows, or say which value to KEEP."
                                : ", and keeps " + row.get(1) + ".")
                        + where);
            }
        }
        return lines;
    }

    private static String counted(@Nullable Object count, String thing) {
        return Plurals.grouped(((Number) Objects.requireNonNull(count)).longValue(), thing);
    }
}
