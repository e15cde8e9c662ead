package dev.weft.adapters.write;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a write left out and why, and what else the user should know of it. */
public final class WriteReport {
    private final Map<CellUpdate, String> skipped = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** The reason can follow "since". */
    public void skip(CellUpdate cell, String why) {
        skipped.putIfAbsent(cell, why);
    }

    public void skip(RowUpdate row, String why) {
        row.cells().forEach(cell -> skip(cell, why));
    }

    /** Skips an update that found no row, or several. */
    public void skipFor(RowUpdate row, long rowsFound) {
        skip(
                row,
                rowsFound == 0 ? "its row has just changed or gone" : rowsFound + " rows cannot be told from its row");
    }

    public void note(String note) {
        notes.add(note);
    }

    public Optional<String> whySkipped(CellUpdate cell) {
        return Optional.ofNullable(skipped.get(cell));
    }

    public boolean isSkipped(RowUpdate row) {
        return row.cells().stream().allMatch(skipped::containsKey);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }
}
