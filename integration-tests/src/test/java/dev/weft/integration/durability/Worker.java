package dev.weft.integration.durability;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.logging.LogManager;

/** A process that does one {@link Task} for each line that it reads, and answers each with a line. */
final class Worker {
    static final String DONE = "done";

    private Worker() {}

    public static void main(String[] arguments) throws IOException {
        LogManager.getLogManager().reset();
        Path root = Path.of(arguments[0]);
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String answer = DONE;
            // As at the command line, each task opens the workspace anew.
            try (Weft weft = Weft.open(root)) {
                Task.parse(line).run(weft, root);
            } catch (WeftException e) {
                answer = String.valueOf(e.getMessage());
            }
            System.out.println(answer.replace('\n', ' '));
        }
    }
}
