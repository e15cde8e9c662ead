package dev.weft.cli;

import dev.weft.adapters.data.Cancellation;
import java.util.Optional;

/** Where the choices of a dialogue come from. */
sealed interface Keystrokes extends AutoCloseable permits TerminalKeys, LineKeys {
    /** The key after which a value is typed. */
    String TYPE = "t";

    static Keystrokes of(Console console) {
        return console.isInteractive() ? TerminalKeys.open() : new LineKeys(console.in());
    }

    /** Whether someone sees each question before answering it, and can mend a slip. */
    boolean isPerson();

    /** Makes Ctrl-C cancel this, where it would otherwise end the process. */
    void cancelOnInterrupt(Cancellation cancellation);

    /** The next key, or none at the end of the input. */
    Optional<String> key(Cancellation cancellation);

    /** The value that follows the key for typing, or none if the person thought better of it. */
    Optional<String> value();

    @Override
    void close();
}
