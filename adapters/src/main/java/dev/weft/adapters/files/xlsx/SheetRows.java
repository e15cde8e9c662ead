package dev.weft.adapters.files.xlsx;

import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.grid.GridRow;
import dev.weft.adapters.files.grid.GridRows;
import dev.weft.adapters.files.grid.GridSurvey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet, each filled up to one width, as a spreadsheet would save them as text. */
final class SheetRows implements GridRows, GridRow {
    private static final int MOST_ROWS = 1 << 24;
    private static final int LETTERS = 26;

    private final TableFile file;
    private final Xml xml;
    private final List<String> strings;
    private final List<NumberStyle> styles;
    private final int width;
    private final List<String> cells = new ArrayList<>();
    private final BitSet exact = new BitSet();
    private final BitSet emptyText = new BitSet();
    private long line;
    private long storedLine;
    private long uncomputed;

    SheetRows(TableFile file, Xml xml, List<String> strings, List<NumberStyle> styles, int width) {
        this.file = file;
        this.xml = xml;
        this.strings = strings;
        this.styles = styles;
        this.width = width;
    }

    /** The number of formulas so far for which the file has no value. */
    long uncomputed() {
        return uncomputed;
    }

    @Override
    public @Nullable GridRow next() {
        cells.clear();
        exact.clear();
        emptyText.clear();
        try {
            if (line == storedLine) {
                if (!xml.find("row", "")) {
                    return null;
                }
                String number = xml.attribute("r");
                storedLine = Math.max(line + 1, number.isEmpty() ? 0 : Integer.parseInt(number));
                if (storedLine > MOST_ROWS) {
                    throw file.unreadable(storedLine, "lies past the end of any sheet. Save the workbook again.");
                }
            }
            // A sheet does not store its blank rows.
            if (++line == storedLine) {
                readCells();
            }
            return this;
        } catch (XMLStreamException | NumberFormatException | IndexOutOfBoundsException e) {
            throw file.unreadable(
                    Math.max(1, storedLine),
                    "is damaged, or has a cell of more than 16 million characters. Open the workbook and save it again.");
        }
    }

    private void readCells() throws XMLStreamException {
        for (int position = 0; xml.find("c", "row"); position++) {
            position = position(xml.attribute("r"), position);
            String value = readCell(position);
            if (!value.isEmpty()) {
                if (position >= GridSurvey.MOST_COLUMNS) {
                    throw file.unreadable(
                            line, "has more than " + GridSurvey.MOST_COLUMNS + " cells, which is Weft's limit.");
                }
                while (cells.size() <= position) {
                    cells.add("");
                }
                cells.set(position, value);
            }
        }
    }

    /** A column's name in a reference: A for 0. */
    static String letters(int position) {
        return (position < LETTERS ? "" : letters(position / LETTERS - 1)) + (char) ('A' + position % LETTERS);
    }

    static int position(String reference, int next) {
        int column = 0;
        for (int i = 0; i < Math.min(4, reference.length()) && Character.isLetter(reference.charAt(i)); i++) {
            column = column * LETTERS + (Character.toUpperCase(reference.charAt(i)) - 'A' + 1);
        }
        return column == 0 ? next : column - 1;
    }

    private String readCell(int position) throws XMLStreamException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String stored = null;
        String formula = null;
        while (xml.nextWithin("c")) {
            if (xml.is("v") || xml.is("is")) {
                stored = xml.is("v") ? xml.text() : xml.richText();
            } else if (xml.is("f")) {
                formula = xml.text();
            }
        }
        if (stored == null || stored.isEmpty()) {
            // NULL would be a wrong answer. As text, it fails by name in any sum.
            boolean unknown = formula != null && (stored == null || !type.equals("str"));
            uncomputed += unknown ? 1 : 0;
            emptyText.set(position, stored != null && formula == null && type.equals("inlineStr"));
            return unknown ? "=" + formula : "";
        }
        exact.set(position, type.isEmpty() || type.equals("n") || type.equals("d"));
        return switch (type) {
            case "s" -> {
                String text = strings.get(Integer.parseInt(stored.strip()));
                emptyText.set(position, text.isEmpty() && formula == null);
                yield text;
            }
            case "b" -> String.valueOf(stored.equals("1") || stored.equalsIgnoreCase("true"));
            case "", "n" -> NumberStyle.at(styles, style).spell(stored.strip());
            default -> stored;
        };
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public int size() {
        return Math.max(width, cells.size());
    }

    @Override
    public String cell(int position) {
        return position < cells.size() ? cells.get(position) : "";
    }

    /** A cell that stores empty text is not blank. */
    @Override
    public boolean isQuoted(int position) {
        return emptyText.get(position);
    }

    @Override
    public boolean isExact(int position) {
        return exact.get(position);
    }

    /** The archive closes the sheet. */
    @Override
    public void close() {}
}
