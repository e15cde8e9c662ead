package dev.weft.cleaning.answer;

import dev.weft.adapters.data.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The answers in force. The last word on a cell replaces the earlier ones. */
public record Answers(Map<TableName, List<SavedAnswer>> byTable) {
    public static final Answers NONE = new Answers(Map.of());

    /** A table's answers, oldest first. */
    public List<SavedAnswer> of(TableName table) {
        return byTable.getOrDefault(table, List.of());
    }

    /** These answers, and then the later ones. */
    public Answers with(List<SavedAnswer> later) {
        Map<List<Object>, SavedAnswer> last = new LinkedHashMap<>();
        Stream.concat(byTable.values().stream().flatMap(List::stream), later.stream())
                .forEach(answer -> {
                    List<Object> cell = List.of(
                            answer.table(),
                            answer.key().columns(),
                            answer.cell().row(),
                            answer.cell().column());
                    last.remove(cell);
                    last.put(cell, answer);
                });
        return new Answers(Map.copyOf(last.values().stream()
                .collect(Collectors.groupingBy(SavedAnswer::table, Collectors.toUnmodifiableList()))));
    }

    /** These answers while a write-back is under way that would turn some into others. */
    public Answers whileWriting(Map<SavedAnswer, SavedAnswer> successors) {
        return replacing(answer -> {
            SavedAnswer next = successors.get(answer.ifWritten(null));
            return next == null ? answer : answer.ifWritten(next);
        });
    }

    /** These answers after a write-back to a source has turned some into others. Each keeps its place in time. */
    public Answers written(String source, Map<SavedAnswer, SavedAnswer> successors) {
        return replacing(answer -> answer.table().source().equals(source)
                ? successors.getOrDefault(answer.ifWritten(null), answer.ifWritten(null))
                : answer);
    }

    private Answers replacing(UnaryOperator<SavedAnswer> change) {
        return NONE.with(
                byTable.values().stream().flatMap(List::stream).map(change).toList());
    }
}
