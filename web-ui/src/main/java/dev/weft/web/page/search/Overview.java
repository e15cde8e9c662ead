package dev.weft.web.page.search;

import dev.weft.mediator.Inventory;
import dev.weft.web.page.table.TableList.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Tables to start from, for one who has typed nothing yet.
 *
 * @param central those that most others join
 * @param suspect those with the most suspect cells
 */
public record Overview(List<Entry> central, List<Entry> suspect) {
    private static final int SHOWN = 6;

    static Overview of(Inventory inventory) {
        return new Overview(
                inventory.mostJoined(SHOWN).stream()
                        .map(table -> Entry.of(inventory, table))
                        .toList(),
                inventory.sources().stream()
                        .flatMap(source -> source.tables().stream())
                        .flatMap(table ->
                                inventory.trust(table).map(trust -> Map.entry(table, trust.suspects())).stream())
                        .filter(table -> table.getValue() > 0)
                        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                        .limit(SHOWN)
                        .map(table -> Entry.of(inventory, table.getKey()))
                        .toList());
    }
}
