package dev.weft.mediator.declare.fusion;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.key.RowKey;
import dev.weft.mediator.declare.Binding;
import java.util.List;
import java.util.Optional;

/**
 * One input of a fusion.
 *
 * @param columns its own names for its columns
 * @param places where each of those is among the fused columns
 */
record Side(String alias, Optional<TableName> table, RowKey key, List<String> columns, List<Integer> places) {
    int place(String column) {
        return places.get(columns.indexOf(column));
    }

    List<CellAnswer> answers(Binding binding) {
        return table.map(name -> binding.answers(name, key)).orElse(List.of());
    }
}
