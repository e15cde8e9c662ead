package dev.weft.mediator.history;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.linkage.decision.LinkDecisions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What holds at one step: all that lies on the way to it and is not undone, and every pin. A job sees one such value throughout.
 *
 * @param step the step that the branch points at, or 0 before the first
 * @param definitions the views, rules and other declarations, in order of creation. One that is replaced keeps its place.
 */
public record InForce(
        long step,
        List<Definition> definitions,
        Map<TableName, Change.PinKey> keys,
        LinkDecisions links,
        Answers answers,
        PairAnswers labels) {
    public static final InForce NOTHING =
            new InForce(0, List.of(), Map.of(), LinkDecisions.NONE, Answers.NONE, PairAnswers.NONE);

    /** The definitions of one kind. */
    public List<Definition> all(Definition.Kind kind) {
        return definitions.stream()
                .filter(definition -> definition.kind() == kind)
                .toList();
    }

    /** The definition that is called so in any case. */
    public Optional<Definition> named(String name) {
        return definitions.stream()
                .filter(definition -> definition.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The others that may use something of this name, even through further ones: those whose text leads to it. */
    public List<Definition> mentioning(String name) {
        Set<Definition> found = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(name));
        while (!open.isEmpty()) {
            Pattern mention =
                    Pattern.compile("(?iuU)(?<!\\w)" + Pattern.quote(open.pop().replace("\"", "\"\"")) + "(?!\\w)");
            for (Definition other : definitions) {
                if (!other.name().equals(name) && mention.matcher(other.body()).find() && found.add(other)) {
                    open.add(other.name());
                }
            }
        }
        return List.copyOf(found);
    }

    /** What would hold after one more change, to try it out before it is saved. */
    public InForce with(Change change) {
        return replay(step, List.of(change));
    }

    /** What holds at a step, by the steps that are in force there, oldest first. */
    static InForce at(long head, List<Step> steps) {
        return NOTHING.replay(head, steps.stream().map(Step::change).toList());
    }

    private InForce replay(long head, List<Change> changes) {
        Map<String, Definition> defined = new LinkedHashMap<>();
        definitions.forEach(definition -> defined.put(definition.name(), definition));
        Map<TableName, Change.PinKey> newKeys = new HashMap<>(keys);
        List<LinkDecision> newLinks = new ArrayList<>(links.all());
        List<SavedAnswer> newAnswers = new ArrayList<>();
        Answers written = answers;
        int beforeWrite = 0;
        Map<String, List<PairAnswer>> newLabels = new HashMap<>();
        labels.byMatch().forEach((match, given) -> newLabels.put(match, new ArrayList<>(given)));
        for (Change change : changes) {
            change.created().ifPresent(definition -> defined.put(definition.name(), definition));
            change.dropped().ifPresent(defined::remove);
            if (change instanceof Change.PinKey pin) {
                newKeys.put(pin.table(), pin);
            } else if (change instanceof Change.Drop dropped) {
                newLabels.remove(dropped.name());
            } else if (change instanceof Change.DecideLink link) {
                newLinks.add(link.decision());
            } else if (change instanceof Change.AnswerCells cells) {
                newAnswers.addAll(cells.answers());
            } else if (change instanceof Change.WriteBack write) {
                written = write.appliedTo(written.with(newAnswers.subList(beforeWrite, newAnswers.size())));
                beforeWrite = newAnswers.size();
            } else if (change instanceof Change.AnswerPairs pairs) {
                newLabels
                        .computeIfAbsent(pairs.match(), match -> new ArrayList<>())
                        .addAll(pairs.pairs());
            }
        }
        newLabels.replaceAll((match, given) -> List.copyOf(given));
        return new InForce(
                head,
                List.copyOf(defined.values()),
                Map.copyOf(newKeys),
                new LinkDecisions(newLinks),
                written.with(newAnswers.subList(beforeWrite, newAnswers.size())),
                new PairAnswers(
                        Map.copyOf(newLabels),
                        Stream.concat(labels.revisions().stream(), newAnswers.stream())
                                .toList()));
    }
}
