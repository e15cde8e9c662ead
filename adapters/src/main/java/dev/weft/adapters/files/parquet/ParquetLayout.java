package dev.weft.adapters.files.parquet;

import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ParquetFiles;
import java.util.List;

/** The columns of a Parquet file. */
record ParquetLayout(List<Placed> placed, long rows, List<String> notes) implements Layout {
    record Placed(FieldPath path, Column column) {}

    @Override
    public List<Column> columns() {
        return placed.stream().map(Placed::column).toList();
    }

    ParquetFiles.Stored origin(String column) {
        return placed.stream()
                .filter(each -> each.column().name().equals(column))
                .map(each -> new ParquetFiles.Stored(each.path().keys()))
                .findFirst()
                .orElseThrow();
    }
}
