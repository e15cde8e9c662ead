package dev.weft.cleaning.count;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.semantic.SemanticType;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A table's counts. Its size decides who counts, and never how a count is judged. Columns go by their place. */
public interface Counting {
    /**
     * The sizes at which work moves to the engine.
     *
     * @param cells a table with more is counted by the engine, and sampled down to about this many
     * @param values of a column with more distinct values, a {@link Census} lists only some
     */
    record Limits(int cells, int values) {
        public static final Limits USUAL = new Limits(400_000, 50_000);

        public boolean isSmall(long rows, int columns) {
            return rows * columns <= cells;
        }
    }

    /**
     * Counts rows that have a key, an occurrence, and then one text for each of the types.
     *
     * @param own the same rows without their last texts, which other tables add
     * @param types what each column's texts stand for
     */
    static Counting of(PlanRunner runner, RelNode rows, RelNode own, long count, List<DataType> types, Limits limits) {
        if (limits.isSmall(count, types.size())) {
            // Detectors may stop early, so the order of the rows must not be the engine's choice.
            return new CountedInMemory(
                    runner.run(runner.builder().push(rows).sort(0, 1).build()), types.size());
        }
        return new CountedByEngine(runner, rows, runner.isRemote(own) ? own : rows, count, types, limits);
    }

    /** A column's values. One that cannot list them all still lists the misfits of its type, if it has one. */
    Census census(int column, @Nullable SemanticType type);

    /** All rows, or a fair sample. */
    CodedRows sample();

    /** Rows among which many share a value of this column: all rows, or a sample. */
    CodedRows repeating(Census column);

    /**
     * The rows that hold a doubted value, or whose value {@link Votes#isContested is contested} under some pair.
     *
     * @param doubted for each column, values that may include NULL
     */
    Cases cases(List<Set<@Nullable String>> doubted, List<Pair> pairs);

    /** Rows that share a value of the left column vote on the right one. */
    record Pair(int left, int right) {}

    /** A stream of rows to be judged. */
    interface Cases extends AutoCloseable {
        /** The next row, or null after the last. */
        @Nullable
        Case next();

        @Override
        void close();
    }

    /** A row, with its group's votes under each pair. */
    record Case(String key, long occurrence, List<@Nullable String> cells, List<Votes> votes) {}
}
