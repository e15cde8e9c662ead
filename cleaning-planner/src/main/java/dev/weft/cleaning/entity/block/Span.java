package dev.weft.cleaning.entity.block;

/** The numbers from one up to, but without, another. */
record Span(int from, int to) {
    int size() {
        return to - from;
    }

    boolean has(int number) {
        return number >= from && number < to;
    }
}
