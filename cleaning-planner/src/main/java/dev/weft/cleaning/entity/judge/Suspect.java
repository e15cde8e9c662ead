package dev.weft.cleaning.entity.judge;

/**
 * A pair that the result may have wrong.
 *
 * @param matched whether the result has the pair
 * @param answered whether a person's answer put it so, which is then what is doubted
 * @param doubt the chance that the result is wrong
 * @param why a sentence for the user
 */
public record Suspect(int left, int right, boolean matched, boolean answered, double doubt, String why) {}
