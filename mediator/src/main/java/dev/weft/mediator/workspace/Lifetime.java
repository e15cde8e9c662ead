package dev.weft.mediator.workspace;

import java.util.Map;
import java.util.Optional;

/**
 * Where to find when a value was stored and how long it keeps. Each text is a column's name or a constant.
 *
 * @param end the time at which it expires, or its shelf life
 * @param age how old it was when it was stored
 * @param delivered the time to measure at, if not the query's
 * @param from the table that has these columns, if it is another
 * @param on this table's columns, each with the one of that table that it equals
 */
public record Lifetime(
        String updated,
        String end,
        boolean isShelfLife,
        Optional<String> age,
        Optional<String> delivered,
        double sensitivity,
        Optional<String> from,
        Map<String, String> on) {}
