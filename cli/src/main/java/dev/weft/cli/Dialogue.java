package dev.weft.cli;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Format;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Asks for one key a question, at a terminal or from a pipe. Ctrl-C leaves it as {@code q} does. */
final class Dialogue implements AutoCloseable {
    static final String GO_ON = "Run the same command to go on.";

    private final Console console;
    private final Keystrokes keys;
    private final String worksheetCommand;
    private final Cancellation leaving = new Cancellation();
    private final Cancellation.Registration forwarded;
    private boolean hasHeardKey;

    /** @param worksheetCommand what to use where there is nobody to ask */
    Dialogue(Console console, Keystrokes keys, String worksheetCommand) {
        this.console = console;
        this.keys = keys;
        this.worksheetCommand = worksheetCommand;
        keys.cancelOnInterrupt(leaving);
        forwarded = console.cancellation().forwardTo(leaving);
    }

    /** For the work between questions. */
    Cancellation leaving() {
        return leaving;
    }

    /** Runs a round of questions, which says why it ended unless the person left. */
    Optional<String> untilLeft(Supplier<Optional<String>> round) {
        try {
            return round.get();
        } catch (WeftException e) {
            if (!leaving.isCancelled()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /**
     * Offers keys until one is taken, and returns false if the person leaves.
     *
     * @param act does what a key, in lower case, asks for and says what that was, or throws {@link WeftException#invalidArgument}
     */
    boolean ask(String choices, UnaryOperator<String> act) {
        while (true) {
            print(choices + "  [q]uit");
            Optional<String> key = keys.key(leaving);
            if (key.isEmpty() && !hasHeardKey && !keys.isPerson()) {
                throw invalidArgument("There is no terminal to ask at, and no line on standard input. Use `"
                        + worksheetCommand + "` to get the questions as a worksheet.");
            }
            hasHeardKey = true;
            if (key.isEmpty() || key.get().equalsIgnoreCase("q")) {
                return false;
            }
            try {
                print("  " + act.apply(key.get().toLowerCase(Locale.ROOT)));
                return true;
            } catch (WeftException e) {
                leaving.check();
                // A script's later lines were meant for other questions.
                if (!keys.isPerson() || !e.code().isCallersMistake()) {
                    throw e;
                }
                print("  " + e.getMessage());
            }
        }
    }

    void print(String line) {
        console.print(Format.harmless(line));
    }

    @Override
    public void close() {
        forwarded.close();
    }
}
