package dev.weft.cleaning.entity.job;

/** A pair that is worth a person's answer. The left record has the lesser number. */
public record PairToAsk(int left, int right) {}
