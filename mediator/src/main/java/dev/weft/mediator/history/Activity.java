package dev.weft.mediator.history;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Something that was done without making a step.
 *
 * @param command such as "sql" or "view refresh"
 * @param arguments as they were typed, but columns in full
 * @param options each as {@code name=value}; one that has several values is repeated
 */
public record Activity(String command, List<String> arguments, List<String> options) {
    public static Activity of(String command, List<String> arguments) {
        return new Activity(command, arguments, List.of());
    }

    public static Activity of(String command, String argument) {
        return of(command, List.of(argument));
    }

    public Activity with(String option, Object value) {
        return withAll(option, List.of(value));
    }

    public Activity withAny(String option, Optional<?> value) {
        return withAll(option, value.stream().toList());
    }

    public Activity withFlag(String option, boolean isSet) {
        return isSet ? with(option, true) : this;
    }

    public Activity withAll(String option, Collection<?> values) {
        List<String> more = new ArrayList<>(options);
        values.forEach(value -> more.add(option + "=" + value));
        return new Activity(command, arguments, more);
    }
}
