package dev.weft.mediator.workflow.reuse;

import com.google.common.collect.Lists;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.FreeName;
import dev.weft.linkage.similar.ColumnPairing;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Mention;
import dev.weft.mediator.workflow.script.Parameters;
import dev.weft.mediator.workflow.script.Script;
import dev.weft.mediator.workflow.script.Verb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A workflow's lines, rewritten for other tables. Each is tried before it is offered. */
public final class Adaptation {
    private static final int MOST_READS = 10;

    private final WorkflowFit fit;
    private final Predicate<String> isTaken;
    private final Consumer<Line> trial;
    private final Parameters parameters;
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, Set<String>> behind = new HashMap<>();
    private final List<Line> lines = new ArrayList<>();
    private final List<String> leftOut = new ArrayList<>();

    /**
     * @param isTaken tells whether the workspace has a definition or a source of a name
     * @param trial fails for a line, with its parameters filled in, that would not work after those that passed it
     */
    public Adaptation(WorkflowFit fit, Predicate<String> isTaken, Consumer<Line> trial) {
        this.fit = fit;
        this.isTaken = isTaken;
        this.trial = trial;
        Map<String, String> tables =
                new LinkedHashMap<>(fit.workflow().parameters().tables());
        fit.pairings()
                .forEach((name, pairing) ->
                        tables.put(name, SqlNames.table(pairing.to().name())));
        this.parameters = new Parameters(tables);

        List<Line> all = fit.workflow().lines();
        Set<Line> lastReads = new HashSet<>(Lists.reverse(all).stream()
                .filter(line -> !Workflow.isStep(line) && !isOfOneCell(line))
                .distinct()
                .limit(MOST_READS)
                .toList());
        all.stream()
                .filter(line -> !line.verb().isAnswer() && (Workflow.isStep(line) || lastReads.contains(line)))
                .forEach(this::adapt);
        long answers = all.stream().filter(line -> line.verb().isAnswer()).count();
        if (answers > 0) {
            leftOut.add(answers + (answers == 1 ? " correction or label" : " corrections and labels")
                    + " (answers hold only for their own rows)");
        }
    }

    private void adapt(Line line) {
        Optional<Mention> defined = Workflow.defined(line);
        Set<String> read = new HashSet<>(Parameters.in(line));
        Mention.in(line.sql()).stream()
                .filter(Workflow::namesDefinition)
                .forEach(it -> read.addAll(behind.getOrDefault(it.first(), Set.of())));
        defined.ifPresent(it -> behind.put(it.first(), read));
        List<ColumnPairing> touched = fit.pairings().entrySet().stream()
                .filter(it -> read.contains(it.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        // What another branch defined on other tables is kept, as later lines may read it.
        if (touched.isEmpty() && defined.filter(it -> !isTaken.test(it.first())).isEmpty()) {
            if (Workflow.isStep(line)) {
                leftOut.add(title(line) + " (it is on other tables)");
            }
            return;
        }
        touched.stream()
                .filter(it -> !it.isOfOneTable())
                .findFirst()
                .ifPresent(moved ->
                        defined.ifPresent(it -> rename(it, moved.to().name().table())));
        try {
            Line mapped = line.edited(
                    head -> new Renaming(head, fit, names, behind).renamed(false),
                    sql -> new Renaming(sql, fit, names, behind).renamed(true));
            if (Workflow.isStep(line) || !lines.contains(mapped)) {
                trial.accept(parameters.fill(mapped));
                lines.add(mapped);
            }
        } catch (WeftException e) {
            e.rethrowIfStopped();
            leftOut.add(title(line) + " ("
                    + StringUtils.removeEnd(e.getMessage().lines().findFirst().orElse(""), ".") + ")");
        }
    }

    private static boolean isOfOneCell(Line line) {
        return line.verb() == Verb.SQL && line.call().has("why");
    }

    /** The old definition stays, so the new one is called after its table. */
    private void rename(Mention defined, String table) {
        String old = defined.names().get(0).text();
        Predicate<String> isFree = name -> !isTaken.test(name) && !names.containsValue(name);
        names.putIfAbsent(defined.first(), isFree.test(old) ? old : FreeName.of(old + "_" + table, isFree));
    }

    /** A definition's statement up to its name, or the beginning of any other line. */
    private static String title(Line line) {
        return Workflow.defined(line)
                .map(it -> line.sql().substring(0, it.parts().get(0).end()))
                .orElseGet(line::title);
    }

    /** Whether more than reads carry over. */
    public boolean hasStep() {
        return lines.stream().anyMatch(Workflow::isStep);
    }

    /** The titles of the lines that are offered. */
    public List<String> offered() {
        return lines.stream().map(Adaptation::title).toList();
    }

    /** The others, each with the reason. */
    public List<String> leftOut() {
        return leftOut.stream().distinct().toList();
    }

    public Script script() {
        return new Script(
                Stream.concat(
                                Stream.of("Offered because " + fit.why() + "."),
                                leftOut().stream().map(it -> "Left out: " + it))
                        .toList(),
                parameters,
                lines);
    }
}
