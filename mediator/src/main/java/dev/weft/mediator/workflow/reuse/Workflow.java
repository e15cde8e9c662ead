package dev.weft.mediator.workflow.reuse;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Mention;
import dev.weft.mediator.workflow.script.Parameters;
import dev.weft.mediator.workflow.script.Script;
import dev.weft.mediator.workflow.script.Verb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Steps and reads of one branch that are connected through their tables, views and declarations. */
public record Workflow(String branch, Parameters parameters, List<Line> lines) {
    /** Those in a branch's script that have a step: reads alone leave nothing to reuse. */
    public static List<Workflow> in(String branch, Script script) {
        Set<String> names = script.lines().stream()
                .flatMap(line -> defined(line).stream())
                .map(Mention::first)
                .collect(Collectors.toSet());
        MutableGraph<String> together =
                GraphBuilder.undirected().allowsSelfLoops(true).build();
        List<List<String>> subjects =
                script.lines().stream().map(line -> subjects(line, names)).toList();
        subjects.forEach(own -> own.forEach(subject -> together.putEdge(own.get(0), subject)));
        Map<String, String> leaders = new HashMap<>();
        Map<String, List<Line>> groups = new LinkedHashMap<>();
        for (int at = 0; at < subjects.size(); at++) {
            if (!subjects.get(at).isEmpty()) {
                String first = subjects.get(at).get(0);
                if (!leaders.containsKey(first)) {
                    Graphs.reachableNodes(together, first).forEach(subject -> leaders.put(subject, first));
                }
                groups.computeIfAbsent(leaders.get(first), none -> new ArrayList<>())
                        .add(script.lines().get(at));
            }
        }
        return groups.values().stream()
                .filter(lines -> lines.stream().anyMatch(Workflow::isStep))
                .map(lines -> new Workflow(branch, script.parameters(), lines))
                .toList();
    }

    private static List<String> subjects(Line line, Set<String> names) {
        Stream<String> defined = line.verb() == Verb.LABEL
                ? Stream.of(Mention.in(line.head()).get(1).first())
                : Mention.in(line.sql()).stream()
                        .filter(Workflow::namesDefinition)
                        .map(Mention::first);
        return Stream.concat(Parameters.in(line).stream().map(name -> "$" + name), defined.filter(names::contains))
                .toList();
    }

    static boolean namesDefinition(Mention mention) {
        return !mention.isParameter()
                && (mention.role() == Mention.Role.DEFINED || mention.role() == Mention.Role.TABLE);
    }

    /** The name that a line creates or drops. */
    static Optional<Mention> defined(Line line) {
        return Mention.in(line.sql()).stream()
                .filter(it -> it.role() == Mention.Role.DEFINED)
                .findFirst();
    }

    static boolean isStep(Line line) {
        return line.verb().isAnswer()
                || line.verb().decidesLink()
                || defined(line).isPresent();
    }

    /** The parameters that it uses, in order of first use. */
    List<String> tables() {
        return lines.stream()
                .flatMap(line -> Parameters.in(line).stream())
                .distinct()
                .toList();
    }

    /** What two branches have in common if they share this workflow. */
    public List<String> steps() {
        return lines.stream()
                .filter(Workflow::isStep)
                .map(line -> parameters.fill(line).text())
                .toList();
    }
}
