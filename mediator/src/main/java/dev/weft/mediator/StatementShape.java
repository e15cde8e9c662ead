package dev.weft.mediator;

import dev.weft.adapters.data.Field;
import java.util.List;

/**
 * What is known of a statement before it runs.
 *
 * @param parameters how many values it needs
 * @param fields a query's columns as they are with NULL for each parameter; none if they cannot be had so
 */
public record StatementShape(int parameters, List<Field> fields) {}
