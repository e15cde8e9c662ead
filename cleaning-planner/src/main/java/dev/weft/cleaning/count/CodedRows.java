package dev.weft.cleaning.count;

import dev.weft.adapters.data.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows in memory, with each column's values numbered from 0. */
public final class CodedRows {
    /** The number of a NULL. */
    public static final int NULL = -1;

    private final List<List<String>> texts = new ArrayList<>();
    private final List<Map<String, Integer>> numbers = new ArrayList<>();
    private final int[][] codes;
    private int rows;

    CodedRows(int width) {
        codes = new int[width][64];
        for (int column = 0; column < width; column++) {
            texts.add(new ArrayList<>());
            numbers.add(new HashMap<>());
        }
    }

    /** Adds the current row, whose cells follow its key and occurrence. */
    void add(Rows row) {
        for (int column = 0; column < codes.length; column++) {
            if (rows == codes[column].length) {
                codes[column] = Arrays.copyOf(codes[column], 2 * rows);
            }
            codes[column][rows] =
                    row.get(CountedByEngine.CELLS + column) instanceof String text ? number(column, text) : NULL;
        }
        rows++;
    }

    private int number(int column, String text) {
        List<String> known = texts.get(column);
        Integer number = numbers.get(column).putIfAbsent(text, known.size());
        if (number != null) {
            return number;
        }
        known.add(text);
        return known.size() - 1;
    }

    public int rows() {
        return rows;
    }

    public int code(int row, int column) {
        return codes[column][row];
    }

    /** A column's values, in the order of their numbers. */
    public List<String> texts(int column) {
        return texts.get(column);
    }

    public @Nullable String text(int row, int column) {
        int code = code(row, column);
        return code == NULL ? null : texts(column).get(code);
    }

    /** The number of rows of each of a column's values. */
    public int[] counts(int column) {
        int[] counts = new int[texts(column).size()];
        for (int row = 0; row < rows; row++) {
            if (code(row, column) != NULL) {
                counts[code(row, column)]++;
            }
        }
        return counts;
    }

    /** The rows of each of a column's values. */
    public int[][] groups(int column) {
        int[] left = counts(column);
        int[][] groups = new int[left.length][];
        Arrays.setAll(groups, code -> new int[left[code]]);
        for (int row = rows - 1; row >= 0; row--) {
            int code = code(row, column);
            if (code != NULL) {
                groups[code][--left[code]] = row;
            }
        }
        return groups;
    }
}
