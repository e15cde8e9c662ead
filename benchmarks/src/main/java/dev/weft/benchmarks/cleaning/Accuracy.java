package dev.weft.benchmarks.cleaning;

import java.util.Set;

/** How many of the things that were claimed are right, and how many there were to find. */
record Accuracy(long right, long claimed, long wanted) {
    static Accuracy of(Set<Cell> claimed, Set<Cell> wanted) {
        return new Accuracy(claimed.stream().filter(wanted::contains).count(), claimed.size(), wanted.size());
    }

    double precision() {
        return claimed == 0 ? 1 : (double) right / claimed;
    }

    double recall() {
        return wanted == 0 ? 1 : (double) right / wanted;
    }

    double f1() {
        return claimed + wanted == 0 ? 1 : 2.0 * right / (claimed + wanted);
    }
}
