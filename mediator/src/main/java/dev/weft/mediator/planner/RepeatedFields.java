package dev.weft.mediator.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.util.ImmutableIntList;

/** Finds the fields that only repeat another, as those that carry lineage do, so that a store sends each once. */
final class RepeatedFields {
    private RepeatedFields() {}

    /** For each field, the first that is sure to hold the same. That is the field itself unless it is a copy. */
    static List<Integer> originals(RelNode node) {
        List<Integer> originals = new ArrayList<>();
        if (node instanceof Project project) {
            List<Integer> below = originals(project.getInput());
            Map<Integer, Integer> first = new HashMap<>();
            project.getProjects()
                    .forEach(term -> originals.add(
                            term instanceof RexInputRef field
                                    ? first.computeIfAbsent(below.get(field.getIndex()), any -> originals.size())
                                    : originals.size()));
            return originals;
        }
        if (node instanceof Filter
                || (node instanceof Join join && join.getJoinType().projectsRight())) {
            for (RelNode input : node.getInputs()) {
                int offset = originals.size();
                originals(input).forEach(field -> originals.add(offset + field));
            }
            return originals;
        }
        return ImmutableIntList.range(0, Nodes.width(node));
    }
}
