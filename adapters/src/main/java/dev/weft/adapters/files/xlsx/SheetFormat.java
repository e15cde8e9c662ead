package dev.weft.adapters.files.xlsx;

import com.google.common.base.Throwables;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.FileEdit;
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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.xml.stream.XMLStreamException;

/** A sheet is read as a grid of cells, by the same rules as delimited text. */
public final class SheetFormat implements TableFormat<SheetLayout> {
    /** A sheet with this much in it, and no value yet, is not read on only to learn whether it is a table. */
    private static final long PEEKED_BYTES = 1 << 20;

    private static final int ROWS_FOR_WIDTH = 1000;

    private final SourceConfig config;

    public SheetFormat(SourceConfig config) {
        this.config = config;
    }

    /** The names of the sheets that hold anything, without reading them. */
    public static List<String> filledSheets(TableFile file) {
        try (WorkbookZip archive = new WorkbookZip(file)) {
            List<String> names = new ArrayList<>();
            for (Workbook.Sheet sheet : new Workbook(archive).sheets().values()) {
                if (mayBeFilled(archive, sheet)) {
                    names.add(sheet.name());
                }
            }
            return names;
        } catch (IOException | XMLStreamException e) {
            throw failure(file, e);
        }
    }

    /** Hands over the rows of each sheet as they stand, with the sheet's name. */
    public static void eachSheet(TableFile file, Cancellation cancellation, BiConsumer<String, GridRows> reader) {
        try (WorkbookZip archive = new WorkbookZip(file)) {
            archive.measure(cancellation);
            Workbook book = new Workbook(archive);
            for (Workbook.Sheet sheet : book.sheets().values()) {
                TableFile named = new TableFile(file.table(), file.path(), sheet.name());
                reader.accept(sheet.name(), book.rows(named, sheet, 1));
            }
        } catch (IOException | XMLStreamException e) {
            throw failure(file, e);
        }
    }

    private static boolean mayBeFilled(WorkbookZip archive, Workbook.Sheet sheet) {
        try {
            for (Xml xml = archive.streamed(sheet.part(), PEEKED_BYTES); xml.nextWithin("sheetData"); ) {
                if (xml.is("v") || xml.is("is") || xml.is("f")) {
                    return true;
                }
            }
            return false;
        } catch (IOException | XMLStreamException longOrDamaged) {
            return true;
        }
    }

    @Override
    public Class<SheetLayout> layoutType() {
        return SheetLayout.class;
    }

    @Override
    public SheetLayout survey(TableFile file, Cancellation cancellation) {
        try (WorkbookZip archive = new WorkbookZip(file)) {
            archive.measure(cancellation);
            Workbook book = new Workbook(archive);
            Workbook.Sheet sheet = sheet(file, book);
            int width = width(book.rows(file, sheet, 1));
            SheetRows rows = book.rows(file, sheet, width);
            GridLayout grid = new GridSurvey(file, config).of(rows, false, cancellation);
            List<String> notes = new ArrayList<>();
            notes.add(
                    "Read from the " + (sheet.hidden() ? "hidden " : "") + "sheet " + sheet.name() + " of a workbook.");
            notes.addAll(grid.notes());
            if (rows.uncomputed() > 0) {
                notes.add("Formulas that were saved without a value, and read as their text: " + rows.uncomputed()
                        + ". Open the workbook in a spreadsheet and save it.");
            }
            return new SheetLayout(width, grid, notes);
        } catch (IOException | XMLStreamException e) {
            throw failure(file, e);
        }
    }

    private static int width(SheetRows rows) {
        int width = 1;
        for (int i = 0; i < ROWS_FOR_WIDTH && rows.next() != null; i++) {
            width = Math.max(width, rows.extent());
        }
        return width;
    }

    @Override
    public void read(TableFile file, SheetLayout layout, List<Column> wanted, RowSink sink, Cancellation cancellation)
            throws InferredType.Outgrown {
        try (WorkbookZip archive = new WorkbookZip(file)) {
            Workbook book = new Workbook(archive);
            GridScan.read(
                    book.rows(file, sheet(file, book), layout.width()), layout.grid(), wanted, sink, cancellation);
        } catch (IOException | XMLStreamException e) {
            throw failure(file, e);
        }
    }

    @Override
    public void copy(
            TableFile file,
            SheetLayout layout,
            List<FileEdit> edits,
            Path target,
            WriteReport report,
            Cancellation cancellation)
            throws IOException {
        try (WorkbookZip archive = new WorkbookZip(file)) {
            Workbook book = new Workbook(archive);
            Workbook.Sheet sheet = sheet(file, book);
            List<NumberStyle> styles = book.styles();
            SheetRows rows = book.rows(file, sheet, layout.width());
            Map<Long, List<GridEdit>> byLine = new HashMap<>();
            GridEdit.each(rows, layout.grid(), edits, report, cancellation, (row, own) -> byLine.put(row.line(), own));
            archive.copy(target, sheet.part(), (from, to) -> new SheetEditor(from, to, styles, report).copy(byLine));
        } catch (XMLStreamException e) {
            throw new IOException(Throwables.getRootCause(e).getMessage(), e);
        }
    }

    private static Workbook.Sheet sheet(TableFile file, Workbook book) {
        Workbook.Sheet sheet = book.sheets().get(file.sheet());
        if (sheet == null) {
            throw file.unreadable(file.sheet().isEmpty() ? "all its sheets are empty." : "that sheet is gone.");
        }
        return sheet;
    }

    private static WeftException failure(TableFile file, Exception cause) {
        return cause instanceof IOException unreadable
                ? file.unreadable(unreadable)
                : file.unreadable("it is damaged. Open it in a spreadsheet and save it again.");
    }
}
