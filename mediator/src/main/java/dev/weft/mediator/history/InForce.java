package dev.weft.mediator.history;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.linkage.decision.LinkDecisions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What holds at one step: all that lies on the way to it, and every pin. A job sees one such value throughout.
 *
 * @param step the step that the branch points at, or 0 before the first
 * @param views each view's query, by name
 */
public record InForce(
        long step,
        Map<String, String> views,
        Map<TableName, Change.PinKey> keys,
        LinkDecisions links,
        Answers answers) {
    /** The stored name of the view that is called so in any case. */
    public Optional<String> viewNamed(String name) {
        return views.keySet().stream().filter(name::equalsIgnoreCase).findFirst();
    }

    /** The other views that may use this one, even through further views: those whose text leads to its name. */
    public Map<String, String> viewsMentioning(String name) {
        Map<String, String> found = new TreeMap<>();
        Deque<String> open = new ArrayDeque<>(List.of(name));
        while (!open.isEmpty()) {
            Pattern mention =
                    Pattern.compile("(?iuU)(?<!\\w)" + Pattern.quote(open.pop().replace("\"", "\"\"")) + "(?!\\w)");
            views.forEach((view, sql) -> {
                if (!view.equals(name) && mention.matcher(sql).find() && found.put(view, sql) == null) {
                    open.add(view);
                }
            });
        }
        return found;
    }

    /** What would hold after one more change, to try it out before it is saved. */
    public InForce with(Change change) {
        return replay(step, List.of(change));
    }

    /** What holds after these steps, oldest first. */
    static InForce after(List<Step> steps) {
        long head = steps.stream()
                .filter(step -> !(step.change() instanceof Change.PinKey))
                .mapToLong(Step::id)
                .max()
                .orElse(0);
        return new InForce(0, Map.of(), Map.of(), LinkDecisions.NONE, Answers.NONE)
                .replay(head, steps.stream().map(Step::change).toList());
    }

    private InForce replay(long head, List<Change> changes) {
        SortedMap<String, String> newViews = new TreeMap<>(views);
        Map<TableName, Change.PinKey> newKeys = new HashMap<>(keys);
        List<LinkDecision> newLinks = new ArrayList<>(links.all());
        List<SavedAnswer> newAnswers = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Change.PinKey pin) {
                newKeys.put(pin.table(), pin);
            } else if (change instanceof Change.CreateView view) {
                newViews.put(view.name(), view.sql());
            } else if (change instanceof Change.DropView view) {
                newViews.remove(view.name());
            } else if (change instanceof Change.DecideLink link) {
                newLinks.add(link.decision());
            } else if (change instanceof Change.AnswerCells cells) {
                newAnswers.addAll(cells.answers());
            }
        }
        return new InForce(
                head,
                Collections.unmodifiableSortedMap(newViews),
                Map.copyOf(newKeys),
                new LinkDecisions(newLinks),
                answers.with(newAnswers));
    }
}
