package dev.weft.mediator.workspace;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.CommentToken;

/**
 * Adds and removes sources in the text of {@code weft.yaml}, leaving every other character as the user wrote it. Each
 * edit is read back, and refused unless it changed that one source and nothing else.
 */
final class ConfigEditor {
    static final String EMPTY = "# The sources and settings of a Weft workspace. It holds no passwords: commit it.\n";

    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\p{L}_./][\\p{L}\\p{N}_./@:=&?%-]*(?<!:)");

    private final String text;
    private final Path file;
    private final String newline;
    private final Config before;
    private final Optional<NodeTuple> sources;

    ConfigEditor(String text, Path file) {
        this.text = text;
        this.file = file;
        this.newline = text.contains("\r\n") ? "\r\n" : "\n";
        this.before = ConfigReader.read(text, file);
        this.sources = entry(YamlNodes.parse(text, file), "sources");
    }

    String add(SourceEntry source) {
        List<SourceEntry> expected = new ArrayList<>(before.sources());
        expected.add(source);
        return checked(withSource(source), expected);
    }

    String remove(String name) {
        SourceEntry source = before.source(name);
        MappingNode all = (MappingNode) sources.orElseThrow().getValueNode();
        NodeTuple entry = entry(all, source.name()).orElseThrow();
        int from = offset(entry.getKeyNode().getStartMark());
        String edited;
        if (all.getFlowStyle() == FlowStyle.FLOW) {
            int to = offset(entry.getValueNode().getEndMark());
            edited = text.substring(0, from)
                    + comments(from, to)
                    + text.substring(to).replaceFirst("^\\s*,", "");
        } else {
            from -= entry.getKeyNode().getStartMark().getColumn();
            int to = endOfBlock(entry);
            edited = text.substring(0, from) + comments(from, to) + text.substring(to);
        }
        List<SourceEntry> expected = new ArrayList<>(before.sources());
        expected.remove(source);
        return checked(edited, expected);
    }

    private String withSource(SourceEntry source) {
        if (sources.isEmpty()) {
            return insert(text.length(), "sources:" + newline + block(source, 2, 2));
        }
        NodeTuple section = sources.get();
        int outer = section.getKeyNode().getStartMark().getColumn();
        Node value = section.getValueNode();
        if (!(value instanceof MappingNode all) || all.getValue().isEmpty()) {
            // Nothing, `{}` or `null` stands where the first source goes.
            int from = offset(value.getStartMark());
            int to = offset(value.getEndMark());
            return from == to
                    ? insert(endOfLine(to), block(source, outer + 2, 2))
                    : new ConfigEditor(text.substring(0, from).stripTrailing() + text.substring(to), file)
                            .withSource(source);
        }
        NodeTuple last = all.getValue().get(all.getValue().size() - 1);
        if (all.getFlowStyle() == FlowStyle.FLOW) {
            int at = offset(last.getValueNode().getEndMark());
            return text.substring(0, at) + ", " + scalar(source.name()) + ": {"
                    + String.join(", ", parts(source, quoted(source.location()))) + "}" + text.substring(at);
        }
        int indent = last.getKeyNode().getStartMark().getColumn();
        return insert(endOfBlock(last), block(source, indent, indent - outer));
    }

    private String insert(int at, String lines) {
        String start = text.substring(0, at);
        return start + (start.isEmpty() || start.endsWith("\n") ? "" : newline) + lines + text.substring(at);
    }

    private String block(SourceEntry source, int indent, int step) {
        return " ".repeat(indent) + scalar(source.name()) + ":" + newline
                + parts(source, scalar(source.location())).stream()
                        .map(part -> " ".repeat(indent + step) + part + newline)
                        .collect(Collectors.joining());
    }

    private static List<String> parts(SourceEntry source, String location) {
        List<String> parts = new ArrayList<>(List.of("location: " + location));
        if (!source.include().isEmpty()) {
            parts.add("include: " + list(source.include()));
        }
        if (!source.exclude().isEmpty()) {
            parts.add("exclude: " + list(source.exclude()));
        }
        if (!source.driver().isEmpty()) {
            parts.add("options: {" + SourceConfig.DRIVER + ": " + list(source.driver()) + "}");
        }
        if (source.writable()) {
            parts.add("writable: true");
        }
        return parts;
    }

    private static String list(List<String> items) {
        return items.stream().map(ConfigEditor::quoted).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String scalar(String value) {
        return PLAIN.matcher(value).matches() ? value : quoted(value);
    }

    /** A JSON string is also a YAML one. */
    private static String quoted(String value) {
        return TextNode.valueOf(value).toString();
    }

    /** The end of the last line that is indented under an entry's key. */
    private int endOfBlock(NodeTuple entry) {
        Mark key = entry.getKeyNode().getStartMark();
        int end = endOfLine(offset(key));
        for (int start = end; start < text.length(); start = endOfLine(start)) {
            String line = text.substring(start, endOfLine(start));
            String content = line.stripLeading();
            boolean under = line.length() - content.length() > key.getColumn();
            if (under && !content.isEmpty()) {
                end = endOfLine(start);
            } else if (!content.isEmpty() && !content.startsWith("#")) {
                break;
            }
        }
        return end;
    }

    private int endOfLine(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end + 1;
    }

    /** The comments in a stretch of the text, each on a line of its own. */
    private String comments(int from, int to) {
        StringBuilder comments = new StringBuilder();
        Scanner scanner = new ScannerImpl(new StreamReader(text), new LoaderOptions().setProcessComments(true));
        while (scanner.checkToken()) {
            if (scanner.getToken() instanceof CommentToken comment) {
                int at = offset(comment.getStartMark());
                if (at >= from && at < to && text.charAt(at) == '#') {
                    comments.append("  #").append(comment.getValue()).append(newline);
                }
            }
        }
        return comments.toString();
    }

    private int offset(Mark mark) {
        return text.offsetByCodePoints(0, mark.getIndex());
    }

    private static Optional<NodeTuple> entry(@Nullable Node parent, String key) {
        return parent instanceof MappingNode mapping
                ? mapping.getValue().stream()
                        .filter(entry -> entry.getKeyNode() instanceof ScalarNode name
                                && name.getValue().equals(key))
                        .findFirst()
                : Optional.empty();
    }

    private String checked(String edited, List<SourceEntry> expected) {
        String refusal = "Weft cannot make this change to " + file
                + " without disturbing the rest of it, as when entries share a YAML anchor. Make it by hand.";
        try {
            if (ConfigReader.read(edited, file).equals(before.withSources(expected))) {
                return edited;
            }
        } catch (WeftException e) {
            throw new WeftException(ErrorCode.BAD_WORKSPACE, refusal, e);
        }
        throw new WeftException(ErrorCode.BAD_WORKSPACE, refusal);
    }
}
