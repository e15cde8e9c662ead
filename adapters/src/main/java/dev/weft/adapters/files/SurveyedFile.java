package dev.weft.adapters.files;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.files.format.FileEdit;
import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ParquetFiles;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.write.WriteReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A file of a table, with its format and what that settled about it. */
record SurveyedFile<L extends Layout>(FileSet.Member member, TableFile file, TableFormat<L> format, L layout) {
    void read(List<Column> wanted, RowSink sink, Cancellation cancellation) {
        try {
            format.read(file, layout, wanted, sink, cancellation);
        } catch (InferredType.Outgrown e) {
            throw new SchemaChange(file.table());
        }
    }

    Optional<ParquetFiles.Stored> inParquet(String column) {
        return format.inParquet(layout, column);
    }

    /** @param from the file itself, or a copy in which another sheet was edited */
    void copy(Path from, List<FileEdit> edits, Path target, WriteReport report, Cancellation cancellation)
            throws IOException {
        format.copy(new TableFile(file.table(), from, file.sheet()), layout, edits, target, report, cancellation);
    }
}
