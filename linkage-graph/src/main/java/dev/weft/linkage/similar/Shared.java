package dev.weft.linkage.similar;

import dev.weft.linkage.profile.SetSketch;

/**
 * How many values of a sample of one set occur in another.
 *
 * @param tried the size of the sample
 */
record Shared(int tried, int found) {
    /** Compares up to a number of the first sketch's values, as far as the second can tell. */
    static Shared of(SetSketch part, SetSketch whole, int most) {
        int tried = 0;
        int found = 0;
        int at = 0;
        int end = Math.min(most, part.size());
        long limit = whole.limit();
        while (tried < end && part.hashAt(tried) <= limit) {
            long hash = part.hashAt(tried++);
            while (at < whole.size() && whole.hashAt(at) < hash) {
                at++;
            }
            if (at < whole.size() && whole.hashAt(at) == hash) {
                found++;
            }
        }
        return new Shared(tried, found);
    }

    static Shared of(SetSketch part, SetSketch whole) {
        return of(part, whole, part.size());
    }

    double share() {
        return tried == 0 ? 0 : (double) found / tried;
    }
}
