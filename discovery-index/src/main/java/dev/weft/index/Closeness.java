package dev.weft.index;

/** How a word was matched, the weakest first. The three kinds have bands of strength that do not overlap. */
enum Closeness {
    MISSPELT(0.18, 0.14),
    PREFIX(0.32, 0.16),
    EXACT(0, 1);

    private final double floor;
    private final double width;

    Closeness(double floor, double width) {
        this.floor = floor;
        this.width = width;
    }

    /** The strength of such a match in a place where an exact one would have this strength, from 0.49 to 1. */
    double strength(double exact) {
        return floor + width * exact;
    }
}
