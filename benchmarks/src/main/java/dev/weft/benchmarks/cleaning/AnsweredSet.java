package dev.weft.benchmarks.cleaning;

import com.google.common.collect.Sets;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.review.Oracle;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A dirty table after the clean copy has answered as many questions as 20 rows have cells, in ten worksheets. */
final class AnsweredSet {
    private static final int ROWS = 20;
    private static final int ROUNDS = 10;

    private final DirtyTable table;
    private final Set<Cell> answered = new HashSet<>();
    private final Set<Cell> flagged = new HashSet<>();
    private final Map<Cell, DirtyTable.Suspect> repairs = new HashMap<>();

    AnsweredSet(DirtyTable table) throws IOException {
        this.table = table;
        Set<Cell> readAsNull = table.readAsNull();
        try (Scratch scratch = new Scratch()) {
            for (int round = 0; round < ROUNDS; round++) {
                Oracle.answer(
                                table.weft(),
                                DirtyTable.NAME,
                                ROWS * table.width() / ROUNDS,
                                asked -> right(asked, readAsNull),
                                scratch.folder().resolve("worksheet.csv"))
                        .stream()
                        .map(asked -> table.cell(asked.row(), asked.column()))
                        .forEach(answered::add);
            }
        }
        readAsNull.forEach(cell -> repairs.put(cell, new DirtyTable.Suspect(null, 1)));
        repairs.putAll(table.suspects());
        for (Cell cell : Sets.intersection(answered, table.wrong())) {
            repairs.put(cell, new DirtyTable.Suspect(table.clean(cell), 1));
        }
        flagged.addAll(repairs.keySet());
        repairs.values().removeIf(suspect -> suspect.confidence() == 0);
    }

    private String right(Oracle.Asked asked, Set<Cell> readAsNull) {
        Cell cell = table.cell(asked.row(), asked.column());
        if (cell.column() < 0) {
            return asked.row();
        }
        return readAsNull.contains(cell) && table.dirty(cell).equals(table.clean(cell)) ? "" : table.clean(cell);
    }

    int answers() {
        return answered.size();
    }

    /** @param withAnswered whether a corrected cell counts as found, or answered cells are left out altogether */
    Accuracy found(boolean withAnswered) {
        return Accuracy.of(counted(flagged, withAnswered), counted(table.wrong(), withAnswered));
    }

    /** Of the suggestions of at least some confidence. One is right if it is the clean text of a wrong cell. */
    Accuracy repaired(boolean withAnswered, double confidence) {
        Set<Cell> wrong = counted(table.wrong(), withAnswered);
        Map<Cell, DirtyTable.Suspect> made = new HashMap<>(repairs);
        made.keySet().retainAll(counted(repairs.keySet(), withAnswered));
        made.values().removeIf(suspect -> suspect.confidence() < confidence);
        long right = made.entrySet().stream()
                .filter(it -> wrong.contains(it.getKey())
                        && table.clean(it.getKey())
                                .equals(Objects.toString(it.getValue().suggestion(), "")))
                .count();
        return new Accuracy(right, made.size(), wrong.size());
    }

    private Set<Cell> counted(Set<Cell> cells, boolean withAnswered) {
        return withAnswered ? cells : Sets.difference(cells, answered);
    }
}
