package dev.weft.mediator;

import java.util.Map;
import java.util.OptionalInt;

/**
 * How {@link Workflows#run} replays a script. With {@code resume} or {@code from}, the tables that the last run of the
 * file was given still hold.
 *
 * @param tables the tables that take the place of those that the script declares, by parameter
 * @param resume whether to leave out the lines that the last run of the file did
 * @param from the line of the file to begin at
 */
public record RunOptions(Map<String, String> tables, boolean resume, OptionalInt from) {
    public static final RunOptions DEFAULT = new RunOptions(Map.of(), false, OptionalInt.empty());
}
