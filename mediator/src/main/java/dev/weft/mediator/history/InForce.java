package dev.weft.mediator.history;

import dev.weft.adapters.data.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What holds at one step: all that lies on the way to it, and every pin. A job sees one such value throughout.
 *
 * @param step the step that the branch points at, or 0 before the first
 * @param views each view's query, by name
 */
public record InForce(long step, Map<String, String> views, Map<TableName, Change.PinKey> keys) {
    /** The stored name of the view that is called so in any case. */
    public Optional<String> viewNamed(String name) {
        return views.keySet().stream().filter(name::equalsIgnoreCase).findFirst();
    }

    /** Replays steps, oldest first. */
    static InForce after(List<Step> steps) {
        long head = 0;
        SortedMap<String, String> views = new TreeMap<>();
        Map<TableName, Change.PinKey> keys = new HashMap<>();
        for (Step step : steps) {
            if (step.change() instanceof Change.PinKey pin) {
                keys.put(pin.table(), pin);
                continue;
            }
            head = step.id();
            if (step.change() instanceof Change.CreateView view) {
                views.put(view.name(), view.sql());
            } else if (step.change() instanceof Change.DropView view) {
                views.remove(view.name());
            }
        }
        return new InForce(head, Collections.unmodifiableSortedMap(views), Map.copyOf(keys));
    }
}
