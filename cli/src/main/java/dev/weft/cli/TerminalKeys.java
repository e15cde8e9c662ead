package dev.weft.cli;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.NonBlockingReader;

/** Single keys from a terminal, with no Enter after them. */
final class TerminalKeys implements Keystrokes {
    private static final int CTRL_D = 4;
    private static final int ESCAPE = 27;
    private static final long POLL_MILLIS = 50;

    private final Terminal terminal;
    private final Attributes before;
    private Cancellation interrupted = new Cancellation();

    TerminalKeys(Terminal terminal) {
        this.terminal = terminal;
        this.before = terminal.enterRawMode();
    }

    /** On the process's own terminal. */
    static TerminalKeys open() {
        try {
            return new TerminalKeys(Console.terminal());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public boolean isPerson() {
        return true;
    }

    @Override
    public void cancelOnInterrupt(Cancellation cancellation) {
        interrupted = cancellation;
        terminal.handle(Terminal.Signal.INT, signal -> cancellation.cancel());
    }

    @Override
    public Optional<String> key(Cancellation cancellation) {
        try {
            while (true) {
                cancellation.check();
                int key = terminal.reader().read(POLL_MILLIS);
                if (key == NonBlockingReader.EOF || key == CTRL_D) {
                    return Optional.empty();
                }
                if (key == ESCAPE) {
                    // The letters that an arrow or function key sends are no choices.
                    while (terminal.reader().read(POLL_MILLIS) >= 0) {}
                } else if (key > ' ') {
                    return Optional.of(Character.toString(key));
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Optional<String> value() {
        LineReader reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .build();
        try {
            return Optional.of(reader.readLine("  right value: ")).filter(text -> !text.isBlank());
        } catch (UserInterruptException e) {
            interrupted.cancel();
            return Optional.empty();
        } catch (EndOfFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        try (terminal) {
            terminal.setAttributes(before);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static WeftException failure(IOException e) {
        return new WeftException(
                ErrorCode.INVALID_ARGUMENT,
                "Cannot use this terminal: " + e.getMessage()
                        + ". `weft review ask` and `weft match ask` write worksheets instead.",
                e);
    }
}
