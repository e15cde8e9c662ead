package dev.weft.mediator.output;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** One xlsx sheet. Text is never a formula, and a number or time that a sheet cannot hold exactly is written as text. */
public final class SheetOutput {
    private static final int MAX_CHARACTERS = 32_767;
    private static final int MAX_DIGITS = 15;
    private static final int ROWS_PER_FLUSH = 1000;

    /** Spreadsheets disagree on earlier days, since one of them takes 1900 for a leap year. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    private static final int LAST_YEAR = 9999;

    /** What XML cannot carry, and an underscore that a reader would take for the start of an escape. */
    private static final Pattern ESCAPED =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

    private final Worksheet sheet;
    private final List<Field> fields;

    private SheetOutput(Worksheet sheet, List<Field> fields) {
        this.sheet = sheet;
        this.fields = fields;
    }

    /** Writes all rows. In a worksheet, even the empty cells of a text column keep what is typed into them as text. */
    public static void write(Rows rows, boolean isWorksheet, OutputStream out) throws IOException {
        if (rows.fields().size() > Worksheet.MAX_COLS) {
            throw tooLarge("A sheet holds at most " + Worksheet.MAX_COLS + " columns.");
        }
        Workbook workbook = new Workbook(out, "Weft", null);
        new SheetOutput(workbook.newWorksheet("Result"), rows.fields()).fill(rows, isWorksheet);
        workbook.finish();
    }

    private void fill(Rows rows, boolean isWorksheet) throws IOException {
        for (int column = 0; column < fields.size(); column++) {
            Field field = fields.get(column);
            text(0, column, field.name());
            sheet.style(0, column).bold().set();
            sheet.width(column, Math.min(60, Math.max(field.name().length() + 2, 20)));
        }
        sheet.freezePane(0, 1);
        for (int row = 1; rows.next(); row++) {
            if (row >= Worksheet.MAX_ROWS) {
                throw tooLarge("A sheet holds at most " + (Worksheet.MAX_ROWS - 1) + " rows below its header.");
            }
            for (int column = 0; column < fields.size(); column++) {
                Object value = rows.get(column);
                if (value != null) {
                    cell(row, column, value);
                }
                if (isWorksheet && fields.get(column).type().equals(DataType.TEXT)) {
                    sheet.style(row, column).format("@").set();
                }
            }
            if (row % ROWS_PER_FLUSH == 0) {
                sheet.flush();
            }
        }
    }

    private void cell(int row, int column, Object value) {
        if (value instanceof Boolean truth) {
            sheet.value(row, column, truth);
        } else if (value instanceof Number number && fits(number)) {
            sheet.value(row, column, new BigDecimal(ValueText.of(number)));
        } else if (value instanceof LocalDate day && fits(day)) {
            sheet.value(row, column, day);
            sheet.style(row, column).format("yyyy-mm-dd").set();
        } else if (value instanceof LocalDateTime time && fits(time.toLocalDate()) && time.equals(time.withNano(0))) {
            sheet.value(row, column, time);
            sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss").set();
        } else {
            text(row, column, ValueText.of(value));
        }
    }

    /** A sheet's numbers are doubles: it stores those whole, and keeps 15 digits of any other. */
    private static boolean fits(Number number) {
        if (number instanceof Double || number instanceof Float) {
            return Double.isFinite(number.doubleValue());
        }
        BigDecimal digits = new BigDecimal(number.toString()).stripTrailingZeros();
        return digits.precision() - Math.min(0, digits.scale()) <= MAX_DIGITS;
    }

    private static boolean fits(LocalDate day) {
        return !day.isBefore(FIRST_DAY) && day.getYear() <= LAST_YEAR;
    }

    private void text(int row, int column, String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw tooLarge("A cell of a sheet holds at most " + MAX_CHARACTERS + " characters, and "
                    + fields.get(column).name() + " has " + text.length() + " in row " + row + ".");
        }
        String escaped = ESCAPED.matcher(text)
                .replaceAll(match -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(match.group().charAt(0)) + "_");
        // Shared strings stay in memory to the end, but only they keep white space at their edges.
        if (escaped.equals(escaped.strip())) {
            sheet.inlineString(row, column, escaped);
        } else {
            sheet.value(row, column, escaped);
        }
    }

    private static WeftException tooLarge(String limit) {
        return new WeftException(ErrorCode.LIMIT_EXCEEDED, limit + " Write a .csv or .parquet file instead.");
    }
}
