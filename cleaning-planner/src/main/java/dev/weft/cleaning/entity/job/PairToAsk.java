package dev.weft.cleaning.entity.job;

/**
 * A pair that is worth a person's answer. The left record has the lesser number.
 *
 * @param chance that the answer is yes, as the model sees it now
 */
public record PairToAsk(int left, int right, double chance) {}
