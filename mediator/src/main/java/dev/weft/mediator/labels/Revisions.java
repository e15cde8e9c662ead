package dev.weft.mediator.labels;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.weft.cleaning.answer.SavedAnswer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The values that corrections have made of each other, as {@link SeenMarks} hashes them. */
final class Revisions {
    private record Value(int column, int value) {}

    private final SetMultimap<Value, Integer> forms = HashMultimap.create();
    private final SetMultimap<String, Integer> columnsByRow = HashMultimap.create();
    private final Set<Integer> columnsOfUnknownRows = new HashSet<>();

    /** A view or a query may show the corrected cells of any table. */
    Revisions(List<SavedAnswer> answers, LabelledInput subject) {
        SetMultimap<List<Object>, Value> byCell = HashMultimap.create();
        for (SavedAnswer answer : answers) {
            if (subject.table().map(answer.table()::equalsIgnoreCase).orElse(true)) {
                int column = SeenMarks.ofColumn(answer.cell().column());
                List<Object> cell = List.of(answer.table(), answer.cell().row(), column);
                for (String value :
                        Arrays.asList(answer.cell().was(), answer.cell().value())) {
                    byCell.put(cell, new Value(column, SeenMarks.ofValue(value)));
                    byCell.put(cell, new Value(column, SeenMarks.ofText(value)));
                }
                boolean namesRow = subject.table().isPresent()
                        && answer.key().columns().equals(subject.key().columns());
                (namesRow ? columnsByRow.get(answer.cell().row()) : columnsOfUnknownRows).add(column);
            }
        }
        for (var held : byCell.asMap().values()) {
            held.forEach(one -> held.forEach(other -> forms.put(one, other.value)));
        }
    }

    /** The cell's value, and those that a correction may have put in its place. */
    Set<Integer> formsOf(SeenMarks.Cell cell) {
        return Sets.union(Set.of(cell.value()), forms.get(new Value(cell.column(), cell.value())));
    }

    /** Whether this cell was corrected in the row of this id. Under another key, only a telling value shows that. */
    boolean isCorrectedIn(String id, SeenMarks.Cell cell) {
        return columnsByRow.containsEntry(id, cell.column())
                || (cell.isTelling() && columnsOfUnknownRows.contains(cell.column()));
    }
}
