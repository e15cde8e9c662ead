package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.Screen;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Map;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/**
 * The surroundings of one run. All text is UTF-8, whatever the locale.
 *
 * @param out for results
 * @param err for progress, notes and errors
 * @param isTerminal whether a person watches {@code err}
 * @param isInteractive whether a person types {@code in}, and watches too
 * @param printsToTerminal whether {@code out} is a terminal
 */
public record Console(
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean isTerminal,
        boolean isInteractive,
        boolean printsToTerminal,
        Map<String, String> environment,
        Cancellation cancellation) {
    /** The reader of the results has gone, as {@code head} does when it has enough. */
    static final class PipeClosed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Java cannot tell which streams are terminals, so the launcher says. */
    static Console ofProcess() {
        return new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("weft.terminal"),
                Boolean.getBoolean("weft.interactive"),
                Boolean.getBoolean("weft.screen"),
                System.getenv(),
                new Cancellation());
    }

    /** The process's own terminal. */
    static Terminal terminal() throws IOException {
        return TerminalBuilder.builder().encoding(UTF_8).ffm(false).dumb(true).build();
    }

    /** This console with a text in place of its input. */
    Console reading(String input) {
        InputStream text = new ByteArrayInputStream(input.getBytes(UTF_8));
        return new Console(text, out, err, isTerminal, false, printsToTerminal, environment, cancellation);
    }

    /** Prints a message, which may quote data, without the characters that a terminal would act on. */
    void tell(String message) {
        err.println(message.replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\\n\\t]]", "\uFFFD"));
    }

    /** Prints a line of Weft's own among the results. */
    void print(String line) {
        try {
            out.write((line + "\n").getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Prints a result's rows, if it has columns, then its notes, and closes it. */
    void show(Result result, Format format) {
        try (result) {
            if (!result.fields().isEmpty()) {
                format.write(result, screen(), out);
            }
        } catch (IOException e) {
            throw failure(e);
        }
        result.notes().forEach(this::tell);
    }

    /** A terminal that does not know its width gives 0. */
    private Screen screen() {
        String columns = environment.getOrDefault("COLUMNS", "");
        boolean hasWidth = printsToTerminal && columns.matches("[1-9]\\d{0,4}");
        return new Screen(wantsColour(), hasWidth ? Integer.parseInt(columns) : Screen.NONE.width());
    }

    boolean wantsColour() {
        return printsToTerminal
                && environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(environment.get("TERM"));
    }

    PrintWriter helpWriter() {
        return new PrintWriter(out, true, UTF_8);
    }

    private static RuntimeException failure(IOException e) {
        return "Broken pipe".equals(e.getMessage())
                ? new PipeClosed()
                : new WeftException(ErrorCode.WRITE_FAILED, "Cannot write the result: " + e.getMessage() + ".", e);
    }
}
