package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.data.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/** The outcome of one command line. */
record Run(int status, String out, String err) {
    static Run in(Path workspace, String... arguments) {
        return withInput("", workspace, arguments);
    }

    static Run withInput(String input, Path workspace, String... arguments) {
        return of(input, Map.of("WEFT_WORKSPACE", workspace.toString()), new Cancellation(), arguments);
    }

    static Run of(String input, Map<String, String> environment, Cancellation cancellation, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                false,
                false,
                environment,
                cancellation);
        return new Run(Main.run(console, arguments), out.toString(UTF_8), err.toString(UTF_8));
    }
}
