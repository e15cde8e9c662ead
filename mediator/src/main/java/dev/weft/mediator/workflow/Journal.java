package dev.weft.mediator.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.DSYNC;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workspace.Digest;
import dev.weft.mediator.workspace.Folders;
import dev.weft.mediator.workspace.WholeFile;
import dev.weft.mediator.workspace.Workspace;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * How far the last run of a script on a branch has come: the tables that were set, a digest of each line that is
 * done, and a mark at the end. Lines are known by their text, so that the user can edit, add and remove others.
 */
public final class Journal {
    private static final String SET = "set ";
    private static final String END = "end";

    private final Workspace workspace;
    private final Path file;

    /** @param script what the script is known by from run to run */
    public Journal(Workspace workspace, String branch, String script) {
        this.workspace = workspace;
        this.file = workspace.runs().resolve(Digest.of(branch + " " + script));
    }

    public boolean exists() {
        return Files.exists(file);
    }

    /** Whether the run did some lines, and not all. */
    public boolean hasPlace() {
        List<String> entries = entries();
        return !entries.contains(END) && entries.stream().anyMatch(entry -> !entry.startsWith(SET));
    }

    /** The tables that the run was given, by parameter. */
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        entries().stream()
                .filter(entry -> entry.startsWith(SET))
                .map(entry -> URLDecoder.decode(entry.substring(SET.length()), UTF_8))
                .forEach(it -> settings.put(StringUtils.substringBefore(it, "="), StringUtils.substringAfter(it, "=")));
        return settings;
    }

    /** Those of the lines that are done. */
    public List<Line> done(List<Line> lines) {
        Multiset<String> digests = HashMultiset.create(entries());
        List<Line> done = new ArrayList<>();
        for (Line line : lines) {
            if (digests.remove(digest(line))) {
                done.add(line);
            }
        }
        return done;
    }

    /** Forgets any earlier run. */
    public void begin(Map<String, String> settings, List<Line> done) {
        String text = settings.entrySet().stream()
                        .map(it -> SET + URLEncoder.encode(it.getKey() + "=" + it.getValue(), UTF_8) + "\n")
                        .collect(Collectors.joining())
                + written(done);
        workspace.prepare();
        Folders.make(workspace.runs());
        WholeFile.write(file, part -> Files.writeString(part, text));
    }

    public void add(List<Line> done) {
        append(written(done));
    }

    public void finish() {
        append(END + "\n");
    }

    private void append(String text) {
        try {
            Files.writeString(file, text, APPEND, DSYNC);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private List<String> entries() {
        try {
            return exists() ? Files.readAllLines(file) : List.of();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static String written(List<Line> lines) {
        return lines.stream().map(line -> digest(line) + "\n").collect(Collectors.joining());
    }

    private static String digest(Line line) {
        return Digest.of(line.spelling());
    }

    private WeftException failure(IOException e) {
        return new WeftException(
                ErrorCode.WRITE_FAILED, "Cannot keep the run's place in " + file + ": " + e.getMessage() + ".", e);
    }
}
