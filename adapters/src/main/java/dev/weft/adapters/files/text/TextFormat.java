package dev.weft.adapters.files.text;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.files.format.FileEdit;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.format.Splice;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.files.grid.GridEdit;
import dev.weft.adapters.files.grid.GridLayout;
import dev.weft.adapters.files.grid.GridRows;
import dev.weft.adapters.files.grid.GridScan;
import dev.weft.adapters.files.grid.GridSurvey;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.write.WriteReport;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Text with a delimiter between its fields. */
public final class TextFormat implements TableFormat<CsvLayout> {
    private final SourceConfig config;

    public TextFormat(SourceConfig config) {
        this.config = config;
    }

    @Override
    public Class<CsvLayout> layoutType() {
        return CsvLayout.class;
    }

    @Override
    public CsvLayout survey(TableFile file, Cancellation cancellation) {
        FileOptions options = new FileOptions(config, file.table());
        Charset encoding = options.encoding().orElseGet(() -> Encoding.of(file));
        Sniffer sniffer = sniff(file, encoding, options);
        CsvSyntax likeliest = sniffer.syntax();
        try {
            return survey(file, encoding, likeliest, sniffer.linesToSkip(), cancellation);
        } catch (BrokenRow broken) {
            for (CsvSyntax other : sniffer.alternatives(likeliest)) {
                try {
                    return survey(file, encoding, other, sniffer.linesToSkip(), cancellation);
                } catch (BrokenRow again) {
                    broken.addSuppressed(again);
                }
            }
            throw broken;
        }
    }

    @Override
    public void read(TableFile file, CsvLayout layout, List<Column> wanted, RowSink sink, Cancellation cancellation)
            throws InferredType.Outgrown {
        Reader text = open(file, Charset.forName(layout.encoding()));
        try (CsvRows rows = new CsvRows(file, text, layout.syntax(), layout.skipped())) {
            GridScan.read(rows, layout.grid(), wanted, sink, cancellation);
        }
    }

    @Override
    public void copy(
            TableFile file,
            CsvLayout layout,
            List<FileEdit> edits,
            Path target,
            WriteReport report,
            Cancellation cancellation)
            throws IOException {
        Charset read = Charset.forName(layout.encoding());
        Charset encoding =
                new FileOptions(config, file.table()).encoding().isPresent() ? read : Encoding.ofCopy(file, read);
        CsvSplices fields = new CsvSplices(layout.syntax(), encoding, report);
        List<Splice> splices = new ArrayList<>();
        try (CsvRows rows = new CsvRows(file, open(file, encoding), layout.syntax(), layout.skipped())) {
            GridEdit.each(
                    rows,
                    layout.grid(),
                    edits,
                    report,
                    cancellation,
                    (row, own) -> splices.addAll(fields.of((CsvRow) row, own)));
        }
        Splice.copy(file, encoding, splices, target);
    }

    /** All lines of a file as they stand, with no search for a header or for types. */
    public GridRows lines(TableFile file) {
        Charset encoding = Encoding.of(file);
        Sniffer sniffer = sniff(file, encoding, new FileOptions(config, file.table()));
        CsvSyntax syntax = sniffer.syntax();
        return new CsvRows(file, open(file, encoding), syntax, sniffer.linesToSkip());
    }

    private CsvLayout survey(TableFile file, Charset encoding, CsvSyntax syntax, int skip, Cancellation cancellation) {
        try (CsvRows rows = new CsvRows(file, open(file, encoding), syntax, skip)) {
            GridLayout grid =
                    new GridSurvey(file, config).of(rows, syntax.delimiter().equals(","), cancellation);
            return new CsvLayout(encoding.name(), syntax, skip, grid);
        }
    }

    private static Sniffer sniff(TableFile file, Charset encoding, FileOptions options) {
        // Bytes that are not of the encoding are left for the survey to find, which knows their line.
        try (Reader text = new InputStreamReader(file.open(), encoding)) {
            Sniffer sniffer = new Sniffer(file, text, options);
            if (!sniffer.isText()) {
                throw file.unreadable("it is not text. Save it as CSV in UTF-8.");
            }
            return sniffer;
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static Reader open(TableFile file, Charset encoding) {
        try {
            return new InputStreamReader(file.open(), encoding.newDecoder());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
