package dev.weft.cleaning.score;

/**
 * How far one column can be trusted.
 *
 * @param cleanliness the mean, over all its cells, of the chance of being right
 * @param suspects the number of cells that are more likely wrong than right
 * @param doubted the number of cells that any detector doubts, and that are therefore stored
 * @param usual the cleanliness of each cell that no detector doubts
 */
public record ColumnScore(String column, double cleanliness, long suspects, long doubted, double usual) {}
