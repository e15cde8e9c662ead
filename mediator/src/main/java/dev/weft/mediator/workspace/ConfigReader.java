package dev.weft.mediator.workspace;

import com.google.common.primitives.Ints;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.similar.Likeness;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Reads {@code weft.yaml}: its settings here, and its sources and types through their own readers. */
final class ConfigReader {
    private static final Pattern MEMORY = Pattern.compile("(?i)\\d+(\\.\\d+)? ?[KMGT]i?B");
    private static final double USUAL_REVIEW_LIMIT = 20;
    private static final double USUAL_CHANGE_THRESHOLD = 0.01;

    private final YamlNodes yaml;

    private ConfigReader(Path file) {
        this.yaml = new YamlNodes(file);
    }

    static Config read(String text, Path file) {
        return new ConfigReader(file).config(YamlNodes.parse(text, file));
    }

    private Config config(@Nullable Node root) {
        Map<String, Node> top = yaml.section(root, "The file", List.of("sources", "types", "settings"));
        List<SourceEntry> sources = new SourceReader(yaml).read(top.get("sources"));
        Map<String, Node> settings = yaml.section(
                top.get("settings"),
                "settings",
                List.of(
                        "memory_limit",
                        "timeout",
                        "type_threshold",
                        "similarity_threshold",
                        "similarity_links",
                        "change_threshold",
                        "path_weights",
                        "review_limit",
                        "roots",
                        "engine"));
        return new Config(
                sources,
                setting(settings, "memory_limit", this::memoryLimit),
                setting(settings, "timeout", this::timeout),
                new TypesReader(yaml).read(top.get("types"), settings.get("type_threshold")),
                new Likeness(
                        setting(settings, "similarity_threshold", this::similarityThreshold)
                                .orElse(Likeness.USUAL.threshold()),
                        setting(settings, "similarity_links", this::similarityLinks)
                                .orElse(Likeness.USUAL.best())),
                setting(settings, "change_threshold", this::changeThreshold).orElse(USUAL_CHANGE_THRESHOLD),
                setting(settings, "path_weights", this::pathWeights).orElse(PathWeights.USUAL),
                yaml.cost(settings.get("review_limit"), USUAL_REVIEW_LIMIT),
                yaml.texts(settings.get("roots"), "roots"),
                setting(settings, "engine", this::engine).orElse(EngineEntry.LOCAL));
    }

    private static <T> Optional<T> setting(Map<String, Node> settings, String name, Function<Node, T> reading) {
        return Optional.ofNullable(settings.get(name)).map(reading);
    }

    private EngineEntry engine(Node node) {
        if (node instanceof ScalarNode) {
            return new EngineEntry(yaml.text(node, "engine"), null, Optional.empty());
        }
        Map<String, Node> parts = yaml.section(node, "engine", List.of("location", "password", "scratch"));
        return new EngineEntry(
                yaml.anyText(parts, "location").orElseThrow(() -> yaml.mistake(node, "The engine needs a location.")),
                yaml.anyText(parts, "password").orElse(null),
                yaml.anyText(parts, "scratch"));
    }

    private PathWeights pathWeights(Node node) {
        Map<String, Double> named = new LinkedHashMap<>();
        yaml.entries(node, "path_weights")
                .forEach((name, entry) -> named.put(name, yaml.share(entry.getValueNode(), name)));
        try {
            return PathWeights.of(named);
        } catch (WeftException e) {
            throw yaml.mistake(node, String.valueOf(e.getMessage()));
        }
    }

    private double changeThreshold(Node node) {
        double threshold = yaml.share(node, "change_threshold");
        if (!(threshold >= 0 && threshold <= 1)) {
            throw yaml.mistake(node, "change_threshold must be a share of the rows from 0 to 1, such as 0.05 or 5%.");
        }
        return threshold;
    }

    private double similarityThreshold(Node node) {
        double threshold = yaml.share(node, "similarity_threshold");
        if (!(threshold >= 0.1 && threshold <= 1)) {
            throw yaml.mistake(node, "similarity_threshold must be a score from 0.1 to 1, such as 0.5 or 50%.");
        }
        return threshold;
    }

    private int similarityLinks(Node node) {
        Integer links = Ints.tryParse(yaml.text(node, "similarity_links"));
        if (links == null || links < 1 || links > 200) {
            throw yaml.mistake(node, "similarity_links must be a whole number from 1 to 200.");
        }
        return links;
    }

    private Duration timeout(Node node) {
        return TimeLimit.parse(Environment.expand(yaml.text(node, "timeout"), "timeout"))
                .orElseThrow(() -> yaml.mistake(node, TimeLimit.RULE));
    }

    private String memoryLimit(Node node) {
        String limit = Environment.expand(yaml.text(node, "memory_limit"), "memory_limit");
        if (!MEMORY.matcher(limit).matches()) {
            throw yaml.mistake(node, "memory_limit must be a size such as 512MB or 4GB.");
        }
        return limit;
    }
}
