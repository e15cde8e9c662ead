package dev.weft.mediator.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Instant;

/** What was read, and at which step: one JSON object per line. It is apart from the history and moves no branch. */
public final class ActivityLog {
    private final Path file;

    public ActivityLog(Path file) {
        this.file = file;
    }

    /**
     * Appends a line in one write, so that the lines of several processes do not mix. A read does not fail for want of
     * its line.
     *
     * @param command such as "sql" or "search"
     */
    public void add(String author, long step, String command, String text) {
        String line = JsonNodeFactory.instance
                .objectNode()
                .put("time", Instant.now().toString())
                .put("author", author)
                .put("step", step)
                .put("command", command)
                .put("text", text)
                .toString();
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            System.getLogger(ActivityLog.class.getName()).log(Level.DEBUG, "Cannot write " + file, e);
        }
    }
}
