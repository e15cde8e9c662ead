package dev.weft.adapters.files.text;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.inference.ColumnNames;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.source.Selection;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a whole CSV file to settle its {@link CsvLayout}, or to say at which line it stops being a table. */
final class CsvSurvey {
    private static final int MOST_COLUMNS = 10_000;

    private final TableFile file;
    private final Charset encoding;
    private final Delimiter delimiter;
    private final List<CsvColumnSurvey> columns = new ArrayList<>();
    private long firstLine;
    private long rows;
    private long blankRows;
    private long shortRows;
    private long firstShortLine;
    private @Nullable TotalRow total;

    private CsvSurvey(TableFile file) {
        this.file = file;
        this.encoding = Encoding.of(file);
        this.delimiter = Delimiter.of(file, encoding);
    }

    /** {@code header} is the user's word on whether the first row holds names. */
    static CsvLayout of(TableFile file, Selection selection, Optional<Boolean> header, Cancellation cancellation) {
        CsvSurvey survey = new CsvSurvey(file);
        try (CsvRows rows = new CsvRows(file, survey.encoding, survey.delimiter.character)) {
            survey.readFirstRow(rows);
            survey.readOtherRows(rows, cancellation);
        }
        survey.refuseTotal();
        if (header.isEmpty()) {
            survey.refuseTitle();
        }
        return survey.layout(selection, header.orElseGet(survey::hasHeader));
    }

    private void readFirstRow(CsvRows lines) {
        if (!lines.nextFilled()) {
            throw file.unreadable("it is empty. A table needs at least a line of column names.");
        }
        CsvRow row = lines.row();
        firstLine = row.line();
        if (row.field(0).startsWith("sep=")) {
            throw file.unreadable(firstLine, "is a hint for Excel, and no part of the table. Remove it.");
        }
        if (row.size() > MOST_COLUMNS) {
            throw file.unreadable(firstLine, "has more than " + MOST_COLUMNS + " fields, which is Weft's limit.");
        }
        for (int i = 0; i < row.size(); i++) {
            if (row.field(i).chars().anyMatch(character -> character < '\t')) {
                throw file.unreadable("it is not text. Save it as CSV in UTF-8.");
            }
            columns.add(new CsvColumnSurvey(row.field(i), row.isQuoted(i)));
        }
    }

    private void readOtherRows(CsvRows lines, Cancellation cancellation) {
        CsvRow row = lines.row();
        int width = columns.size();
        long blankRun = 0;
        long noteLine = 0;
        while (lines.next()) {
            cancellation.check();
            if (CsvScan.isGap(row, width)) {
                blankRun++;
                continue;
            }
            if (!row.isBlankFrom(width)) {
                throw file.unreadable(
                        row.line(),
                        "has " + row.size() + " fields, but line " + firstLine + " has " + width
                                + ". Put quotes around fields that hold " + delimiter.plural
                                + ", or remove any title above the column names.");
            }
            if (width == 1 || !row.isBlankFrom(1)) {
                noteLine = 0;
            } else if (noteLine == 0 && (blankRun > 0 || row.size() == 1) && isWords(row.field(0))) {
                noteLine = row.line();
            }
            blankRows += blankRun;
            blankRun = 0;
            add(row);
        }
        if (noteLine > 0) {
            throw file.unreadable(
                    noteLine, "looks like a note below the table. Remove it, or make it a row like the others.");
        }
    }

    private static boolean isWords(String field) {
        return field.strip().contains(" ") && Spelling.read(field) == Spelling.Mark.WORDS;
    }

    private void add(CsvRow row) {
        rows++;
        total = TotalRow.isLabelled(row) ? TotalRow.of(row) : null;
        if (row.size() < columns.size() && shortRows++ == 0) {
            firstShortLine = row.line();
        }
        for (int i = 0; i < Math.min(row.size(), columns.size()); i++) {
            columns.get(i).add(row.field(i), row.isQuoted(i));
        }
    }

    private void refuseTotal() {
        if (total == null) {
            return;
        }
        try (CsvRows lines = new CsvRows(file, encoding, delimiter.character)) {
            if (total.addsUp(lines)) {
                throw file.unreadable(
                        total.line(), "is a total of the rows above, which would count twice. Remove it.");
            }
        }
    }

    /** A spreadsheet pads a title with delimiters to the width of the table. */
    private void refuseTitle() {
        List<CsvColumnSurvey> used =
                columns.stream().filter(CsvColumnSurvey::isFilled).toList();
        long unnamed = used.stream().filter(column -> column.first().isEmpty()).count();
        boolean onlyFirstNamed = unnamed > 0
                && unnamed == used.size() - 1
                && !used.get(0).first().isEmpty();
        if ((onlyFirstNamed || 2 * unnamed > used.size()) && hasHeader()) {
            throw file.unreadable(
                    firstLine,
                    "looks like a title, since it names few of the columns. Remove the lines above the column"
                            + " names, or set the source's option header to true in weft.yaml.");
        }
    }

    /** The first row holds names, unless it has a number or a date wherever the rows below do. */
    private boolean hasHeader() {
        List<CsvColumnSurvey> typed =
                columns.stream().filter(CsvColumnSurvey::isTyped).toList();
        List<Object> values = (rows == 0 ? columns : typed)
                .stream()
                        .map(column -> Spelling.read(column.first()))
                        .filter(value -> !(value instanceof Spelling.Mark) || value == Spelling.Mark.CODE)
                        .toList();
        return values.isEmpty() || !typed.stream().allMatch(CsvColumnSurvey::firstFitsBelow) || areYears(values);
    }

    /** As in {@code country,2022,2023}. */
    private static boolean areYears(List<Object> values) {
        return values.size() > 1
                && values.stream().distinct().count() == values.size()
                && values.stream().allMatch(value -> value instanceof Long year && year >= 1900 && year <= 2100);
    }

    private CsvLayout layout(Selection selection, boolean header) {
        if (!header) {
            columns.forEach(CsvColumnSurvey::addFirst);
        }
        List<String> names = ColumnNames.distinct(
                columns.stream().map(column -> header ? column.first() : "").toList());
        // Where the comma is the decimal mark, spreadsheets part fields with semicolons.
        boolean mayUseDecimalComma =
                delimiter == Delimiter.SEMICOLON && columns.stream().noneMatch(CsvColumnSurvey::showsDecimalPoint);
        List<String> notes = notes(header);
        List<CsvLayout.Placed> shown = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            CsvColumnSurvey column = columns.get(i);
            boolean padding = header && column.first().isEmpty() && !column.isFilled();
            if (padding || !selection.showsColumn(file.table(), "", names.get(i))) {
                continue;
            }
            InferredType type = column.type();
            if (column.hasAmbiguousPoints(mayUseDecimalComma)) {
                type = InferredType.TEXT;
                notes.add(names.get(i) + " stays text, because its points may mark either thousands or decimals.");
            }
            shown.add(new CsvLayout.Placed(i, type.column(names.get(i), "text"), column.isAlwaysQuoted()));
        }
        long count = rows + (header ? 0 : 1) + (columns.size() == 1 ? blankRows : 0);
        return new CsvLayout(encoding.name(), delimiter.character, header, columns.size(), shown, count, notes);
    }

    private List<String> notes(boolean header) {
        List<String> notes = new ArrayList<>();
        notes.add("Read as " + encoding.name() + " with " + delimiter.plural + " between fields; line " + firstLine
                + (header ? " holds the column names." : " is data, so the columns are numbered."));
        if (shortRows > 0) {
            notes.add("Rows with too few fields, filled up with NULL: " + shortRows + ", the first at line "
                    + firstShortLine + ".");
        }
        if (blankRows > 0 && columns.size() > 1) {
            notes.add("Blank rows, left out: " + blankRows + ".");
        }
        return notes;
    }
}
