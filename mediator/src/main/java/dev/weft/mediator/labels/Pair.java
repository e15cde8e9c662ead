package dev.weft.mediator.labels;

/** Two records of a corpus. The left has the lesser number. */
public record Pair(int left, int right) {
    public static Pair of(int one, int other) {
        return new Pair(Math.min(one, other), Math.max(one, other));
    }
}
