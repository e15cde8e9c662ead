package dev.weft.cleaning.entity.guess;

import java.util.function.IntPredicate;

/** Binary search that, unlike the library's, finds the edge of a run of equal values. */
final class Sorted {
    private Sorted() {}

    /** How many places meet a condition that holds up to some place and never after it. */
    static int below(int size, IntPredicate holds) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
