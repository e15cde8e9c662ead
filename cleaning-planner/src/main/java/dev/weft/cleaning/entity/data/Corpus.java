package dev.weft.cleaning.entity.data;

import dev.weft.adapters.data.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The records of one or two inputs, numbered from 0: the left input's, and then the right's. Within an input they are in
 * the order of their values, so that neither a row's key nor its place can decide anything but a tie between equals.
 */
public record Corpus(List<Input> inputs) {
    /** A column that may be compared, which a row key is not. */
    public record Column(String name, DataType type, Optional<String> semanticType) {}

    /**
     * One table.
     *
     * @param rows a value for each column, as a cast to text gives it, or null for one that is missing however it is spelt
     */
    public record Input(List<Column> columns, List<@Nullable String[]> rows) {}

    /** Whether there are two inputs, so that a pair has one record of each. */
    public boolean links() {
        return inputs.size() == 2;
    }

    public int size() {
        return first(inputs.size() - 1) + inputs.get(inputs.size() - 1).rows().size();
    }

    /** The number of an input's first record. */
    public int first(int input) {
        return input == 0 ? 0 : inputs.get(0).rows().size();
    }

    public int inputOf(int record) {
        return record < inputs.get(0).rows().size() ? 0 : 1;
    }

    /** The value in a column of the record's own input. */
    public @Nullable String value(int record, int column) {
        return row(record)[column];
    }

    /** Whether a record has the same input and values as the one before it. */
    public boolean isCopy(int record) {
        return record != first(inputOf(record)) && Arrays.equals(row(record), row(record - 1));
    }

    private @Nullable String[] row(int record) {
        int input = inputOf(record);
        return inputs.get(input).rows().get(record - first(input));
    }
}
