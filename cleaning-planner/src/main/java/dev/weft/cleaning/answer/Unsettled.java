package dev.weft.cleaning.answer;

import dev.weft.adapters.source.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Asks the source what became of a write-back that began and whose end was never recorded. */
public final class Unsettled {
    private Unsettled() {}

    /** Each of these answers whose row was written, with what it has become. */
    public static Map<SavedAnswer, SavedAnswer> landed(
            StoredRows table, TableSchema schema, List<SavedAnswer> answers) {
        List<SavedAnswer> open =
                answers.stream().filter(it -> it.written() != null).toList();
        if (open.isEmpty()) {
            return Map.of();
        }
        Map<SavedAnswer, StoredRow> asBefore = Corrections.located(table, schema, open);
        Map<SavedAnswer, StoredRow> asWritten = Corrections.located(
                table, schema, open.stream().map(Unsettled::written).toList());
        return open.stream()
                .filter(it -> asWritten.containsKey(written(it)))
                .filter(it -> Optional.ofNullable(asBefore.get(it))
                        .filter(row -> Objects.equals(
                                Portable.text(row.text(
                                        it.spelt(schema.columnNames()).cell().column())),
                                Portable.text(it.cell().was())))
                        .isEmpty())
                .collect(Collectors.toMap(it -> it, Unsettled::written));
    }

    /** The answers, each as it is by now. */
    static List<SavedAnswer> resolved(StoredRows table, TableSchema schema, List<SavedAnswer> answers) {
        Map<SavedAnswer, SavedAnswer> landed = landed(table, schema, answers);
        return landed.isEmpty()
                ? answers
                : answers.stream().map(it -> landed.getOrDefault(it, it)).toList();
    }

    private static SavedAnswer written(SavedAnswer answer) {
        return Objects.requireNonNull(answer.written());
    }
}
