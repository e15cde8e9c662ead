package dev.weft.linkage.semantic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * The values of some of a column's rows, each row as likely as any other wherever it stands. It is a reservoir that
 * draws how many rows to pass over, so most values cost one comparison. Blank values are missing, and do not count.
 * What is drawn depends on the order of the values, so callers must fix that.
 */
public final class RowSample {
    private static final int SIZE = 2048;

    /** Stands for a value that is too long to have a type, and is not worth keeping. */
    private static final String OVERLONG = "?".repeat(Hints.LONGEST + 1);

    private final List<String> values = new ArrayList<>();
    private final Random random = new Random(0);
    private long rows;
    private long nextTaken = SIZE - 1;
    private double chance = 1;

    /** Takes a value and the number of rows that hold it. */
    public void add(String stored, long count) {
        String trimmed = Operations.trimmed(stored);
        if (trimmed.isEmpty()) {
            return;
        }
        String value = trimmed.length() > Hints.LONGEST ? OVERLONG : trimmed;
        rows += count;
        while (values.size() < Math.min(SIZE, rows)) {
            values.add(value);
            if (values.size() == SIZE) {
                drawNext();
            }
        }
        while (nextTaken < rows) {
            values.set(random.nextInt(SIZE), value);
            drawNext();
        }
    }

    private void drawNext() {
        chance *= Math.pow(1 - random.nextDouble(), 1.0 / SIZE);
        nextTaken += 1 + (long) (Math.log(1 - random.nextDouble()) / Math.log1p(-chance));
    }

    /** The number of rows that were drawn from. */
    long rows() {
        return rows;
    }

    /** The sampled values, in random order. */
    public List<String> values() {
        List<String> shuffled = new ArrayList<>(values);
        Collections.shuffle(shuffled, new Random(0));
        return shuffled;
    }
}
