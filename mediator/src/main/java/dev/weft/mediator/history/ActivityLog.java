package dev.weft.mediator.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What was read, and at which step: one JSON object per line. It is apart from the history and moves no branch. */
public final class ActivityLog {
    /** A read, and the step that the branch pointed at. */
    public record Entry(long step, Activity activity) {}

    /** No command that is logged takes a password, but a URL may be pasted into a search or a query. */
    private static final Pattern PASSWORD =
            Pattern.compile("(://[^\\s:/@']*+:)[^\\s']{1,256}(?=@)|((?i)[?&;][a-z]{0,9}password=)[^\\s&;']++");

    private final Path file;

    public ActivityLog(Path file) {
        this.file = file;
    }

    /**
     * Appends a line in one write, so that the lines of several processes do not mix. A read does not fail for want of
     * its line.
     */
    public void add(String author, long step, Activity activity) {
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("time", Instant.now().toString())
                .put("author", author)
                .put("step", step)
                .put("command", activity.command());
        activity.arguments().stream().map(ActivityLog::masked).forEach(line.putArray("arguments")::add);
        activity.options().stream().map(ActivityLog::masked).forEach(line.putArray("options")::add);
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            System.getLogger(ActivityLog.class.getName()).log(Level.DEBUG, "Cannot write " + file, e);
        }
    }

    private static String masked(String text) {
        return PASSWORD.matcher(text).replaceAll("$1$2***");
    }

    /** All entries, oldest first. A line that a full disk or a kill cut short is passed over. */
    public List<Entry> entries() {
        if (!Files.exists(file)) {
            return List.of();
        }
        ObjectMapper json = new ObjectMapper();
        try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            return in.lines().flatMap(line -> entry(json, line).stream()).toList();
        } catch (IOException | UncheckedIOException e) {
            throw new WeftException(ErrorCode.BAD_WORKSPACE, "Cannot read " + file + ": " + e.getMessage() + ".", e);
        }
    }

    private static Optional<Entry> entry(ObjectMapper json, String text) {
        JsonNode line;
        try {
            line = json.readTree(text);
        } catch (JsonProcessingException cutShort) {
            return Optional.empty();
        }
        String command = line.path("command").asText();
        long step = line.path("step").asLong();
        if (line.has("arguments")) {
            return Optional.of(
                    new Entry(step, new Activity(command, texts(line.path("arguments")), texts(line.path("options")))));
        }
        // Earlier releases joined the arguments into one text, which only for a query is exact.
        return Optional.of(
                        new Entry(step, Activity.of(command, line.path("text").asText())))
                .filter(old -> command.equals("sql"));
    }

    private static List<String> texts(JsonNode array) {
        return Streams.stream(array).map(JsonNode::asText).toList();
    }
}
