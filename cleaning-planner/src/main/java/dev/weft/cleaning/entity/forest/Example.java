package dev.weft.cleaning.entity.forest;

/**
 * A pair to learn from.
 *
 * @param codes its {@linkplain Rows row}
 * @param yes the part of its weight that speaks for a match
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Example(int[] codes, double weight, double yes) {}
