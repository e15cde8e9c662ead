package dev.weft.mediator.planner;

import java.util.Map;
import java.util.OptionalDouble;

/**
 * What a planner can go by. Either part may be a rough guess, or missing.
 *
 * @param distinct the number of different values of some columns, by name
 */
public record TableStatistics(OptionalDouble rows, Map<String, Double> distinct) {}
