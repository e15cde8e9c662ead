package dev.weft.mediator.view;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.sql.Input;
import org.apache.commons.lang3.StringUtils;

/** Says in a clause what is wrong with an input. */
final class StaleReasons {
    private StaleReasons() {}

    static String changed(Input input, InForce inForce) {
        String name = input.name();
        return switch (input.kind()) {
            case DEFINITION ->
                inForce.named(name)
                        .map(Definition::title)
                        .map(title -> title + " was changed")
                        .orElse(name + " was dropped");
            case STORED -> "the stored rows of " + name + " changed";
            case ROWS -> name + " changed";
            case COLUMNS -> "the columns of " + name + " changed";
            case SETTINGS -> "the settings of " + name + " in weft.yaml changed";
            case SELECTION -> "the source " + name + " was removed, or its include or exclude changed";
            case CORRECTIONS -> "the corrections of " + name + " changed";
            case ANSWERS -> "the answers on " + name + " changed";
            case RULES -> "the rules on " + name + " changed";
            case LABELS -> "the labels of " + name + " changed";
            case LINKS -> "the foreign keys of " + name + " changed";
            case SCORES -> "the cell scores of " + name + " may have changed";
            case COLUMN_TYPES -> "the profiled types of " + name + " changed";
            case TYPES -> "the semantic types in weft.yaml changed";
            case CATALOG -> "it reads information_schema, which has no version";
            case DATE -> "it uses the current date, and was built on another day";
            case TIME -> "it uses the current time";
            case RANDOM -> "it uses random()";
        };
    }

    static String unknown(Input input, InForce inForce) {
        return input.kind() == Input.Kind.ROWS
                ? "the source cannot tell whether " + input.name() + " changed"
                : changed(input, inForce);
    }

    /** Whether a failure shows that an input is no longer there, and not just that it cannot be looked at. */
    static boolean isGone(WeftException failure) {
        return failure.code() == ErrorCode.UNKNOWN_SOURCE || failure.code() == ErrorCode.UNKNOWN_TABLE;
    }

    static String failed(Input input, WeftException failure) {
        return failure.code() == ErrorCode.TIMEOUT
                ? "the check of " + input.name() + " takes longer than a query waits, but `weft view list` makes it"
                : input.name() + " cannot be read (" + StringUtils.removeEnd(failure.getMessage(), ".") + ")";
    }
}
