package dev.weft.cleaning.entity.judge;

/**
 * How good a result probably is.
 *
 * @param precision the share of its pairs that are true
 * @param recall the share of the true pairs that it has
 */
public record EstimatedQuality(Estimate precision, Estimate recall) {}
