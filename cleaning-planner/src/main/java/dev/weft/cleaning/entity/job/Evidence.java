package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.compare.Comparison;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Why two records are a pair, or are none.
 *
 * @param chance the model's, or empty if the pair was no candidate or a blocking rule dropped it
 * @param why a sentence or two for the user
 * @param columns how the records compare, the most telling columns first
 */
public record Evidence(boolean matched, OptionalDouble chance, String why, List<Comparison> columns) {}
