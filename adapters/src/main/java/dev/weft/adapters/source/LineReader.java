package dev.weft.adapters.source;

import dev.weft.adapters.data.Cancellation;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a CSV or xlsx file that a person hands in, as cells of text. Found by {@link ServiceLoader}. */
public interface LineReader {
    /**
     * A line of a text file or a row of a sheet.
     *
     * @param sheet "" in a text file
     * @param number from 1, as an editor or a spreadsheet shows it
     * @param exact the positions where a sheet stores a number or date and no text. Those cells are spelt plainly.
     */
    record Line(String sheet, long number, List<String> cells, Set<Integer> exact) {
        /** The cell's text; "" beyond the end of the line. */
        public String cell(int position) {
            return position < cells.size() ? cells.get(position) : "";
        }
    }

    /** Hands over each line that holds anything, in order. The file's content tells its format, and not its name. */
    void read(Path file, Cancellation cancellation, Consumer<Line> lines);

    static LineReader installed() {
        return ServiceLoader.load(LineReader.class).findFirst().orElseThrow();
    }
}
