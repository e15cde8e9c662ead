package dev.weft.mediator.output;

import java.util.regex.Pattern;

/** Keeps a spreadsheet that opens a CSV file from running its text. */
public final class Formulas {
    /** Text that has such a start behind apostrophes gets one more, so that taking one off is always right. */
    private static final Pattern START = Pattern.compile("'*+(?:[\\t\\r]|\\s*+(?:=|[+@-](?s:.)))");

    private static final Pattern NUMBER = Pattern.compile("[+-]\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?");

    private Formulas() {}

    /** The text, after an apostrophe if it would be taken for a formula. */
    public static String disarmed(String text) {
        return isArmed(text) ? "'" + text : text;
    }

    /** Undoes {@link #disarmed}. */
    public static String restored(String text) {
        return text.startsWith("'") && isArmed(text.substring(1)) ? text.substring(1) : text;
    }

    private static boolean isArmed(String text) {
        return START.matcher(text).lookingAt() && !NUMBER.matcher(text).matches();
    }
}
