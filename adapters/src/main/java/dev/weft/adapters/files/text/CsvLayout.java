package dev.weft.adapters.files.text;

import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.files.grid.GridLayout;
import dev.weft.adapters.source.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that was settled about a delimited file.
 *
 * @param skipped the number of lines at its start that are not parsed
 */
record CsvLayout(String encoding, CsvSyntax syntax, int skipped, GridLayout grid) implements Layout {
    @Override
    public List<Column> columns() {
        return grid.columns();
    }

    @Override
    public long rows() {
        return grid.rows();
    }

    @Override
    public List<String> notes() {
        String how = "Read as " + encoding + " with " + syntax.describe() + ".";
        return Stream.concat(Stream.of(how), grid.notes().stream()).toList();
    }
}
