package dev.weft.cleaning.entity.forest;

/**
 * A pair to learn from.
 *
 * @param codes those of its features
 * @param chance that it is a match, which is 0 or 1 for a label
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record TrainingPair(int[] codes, double weight, double chance) {
    /** The part of its weight that speaks for a match. */
    double yes() {
        return weight * chance;
    }
}
