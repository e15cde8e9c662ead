package dev.weft.mediator.workspace;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.similar.Likeness;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads {@code weft.yaml}. It walks the YAML nodes, so that each mistake is reported with its line. */
final class ConfigReader {
    private static final Pattern MEMORY = Pattern.compile("(?i)\\d+(\\.\\d+)? ?[KMGT]i?B");
    private static final double USUAL_REVIEW_LIMIT = 20;
    private static final double USUAL_CHANGE_THRESHOLD = 0.01;
    private static final int MAX_OPTION_DEPTH = 10;

    private final Path file;

    private ConfigReader(Path file) {
        this.file = file;
    }

    static Config read(String text, Path file) {
        return new ConfigReader(file).config(parse(text, file));
    }

    /** The root node, or null for a file of nothing but comments. */
    static @Nullable Node parse(String text, Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        // The parser's exceptions quote the line, which might hold a password, so they are not kept as causes.
        try {
            return new Yaml(options).compose(new StringReader(text));
        } catch (MarkedYAMLException e) {
            throw mistake(file, e.getProblemMark().getLine(), "This is not valid YAML: " + e.getProblem() + ".");
        } catch (YAMLException e) {
            throw new WeftException(ErrorCode.BAD_WORKSPACE, file + " is not valid YAML: " + e.getMessage() + ".");
        }
    }

    private Config config(@Nullable Node root) {
        Map<String, Node> top = section(root, "The file", List.of("sources", "types", "settings"));
        List<SourceEntry> sources = new ArrayList<>();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        entries(top.get("sources"), "sources").forEach((name, entry) -> {
            if (!Config.SOURCE_NAME.matcher(name).matches()) {
                throw mistake(entry.getKeyNode(), Config.SOURCE_NAME_RULE);
            }
            if (!names.add(name)) {
                throw mistake(entry.getKeyNode(), "Two sources are called " + name + ". Rename one.");
            }
            sources.add(source(name, entry));
        });
        Map<String, Node> settings = section(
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
                List.copyOf(sources),
                Optional.ofNullable(settings.get("memory_limit")).map(this::memoryLimit),
                Optional.ofNullable(settings.get("timeout")).map(this::timeout),
                new TypesReader(this).read(top.get("types"), settings.get("type_threshold")),
                new Likeness(
                        Optional.ofNullable(settings.get("similarity_threshold"))
                                .map(this::similarityThreshold)
                                .orElse(Likeness.USUAL.threshold()),
                        Optional.ofNullable(settings.get("similarity_links"))
                                .map(this::similarityLinks)
                                .orElse(Likeness.USUAL.best())),
                Optional.ofNullable(settings.get("change_threshold"))
                        .map(this::changeThreshold)
                        .orElse(USUAL_CHANGE_THRESHOLD),
                Optional.ofNullable(settings.get("path_weights"))
                        .map(this::pathWeights)
                        .orElse(PathWeights.USUAL),
                cost(settings.get("review_limit"), USUAL_REVIEW_LIMIT),
                texts(settings.get("roots"), "roots"),
                Optional.ofNullable(settings.get("engine")).map(this::engine).orElse(EngineEntry.LOCAL));
    }

    private EngineEntry engine(Node node) {
        if (node instanceof ScalarNode) {
            return new EngineEntry(text(node, "engine"), null, Optional.empty());
        }
        Map<String, Node> parts = section(node, "engine", List.of("location", "password", "scratch"));
        return new EngineEntry(
                anyText(parts, "location").orElseThrow(() -> mistake(node, "The engine needs a location.")),
                anyText(parts, "password").orElse(null),
                anyText(parts, "scratch"));
    }

    private Optional<String> anyText(Map<String, Node> section, String key) {
        return Optional.ofNullable(section.get(key)).map(node -> text(node, key));
    }

    private PathWeights pathWeights(Node node) {
        Map<String, Double> named = new LinkedHashMap<>();
        entries(node, "path_weights").forEach((name, entry) -> named.put(name, share(entry.getValueNode(), name)));
        try {
            return PathWeights.of(named);
        } catch (WeftException e) {
            throw mistake(node, String.valueOf(e.getMessage()));
        }
    }

    private double changeThreshold(Node node) {
        double threshold = share(node, "change_threshold");
        if (!(threshold >= 0 && threshold <= 1)) {
            throw mistake(node, "change_threshold must be a share of the rows from 0 to 1, such as 0.05 or 5%.");
        }
        return threshold;
    }

    private double similarityThreshold(Node node) {
        double threshold = share(node, "similarity_threshold");
        if (!(threshold >= 0.1 && threshold <= 1)) {
            throw mistake(node, "similarity_threshold must be a score from 0.1 to 1, such as 0.5 or 50%.");
        }
        return threshold;
    }

    /** A number or a percentage, or NaN if it is neither. */
    double share(Node node, String what) {
        String text = text(node, what);
        Double number = Doubles.tryParse(text.replaceFirst(" ?%$", ""));
        return number == null ? Double.NaN : text.endsWith("%") ? number / 100 : number;
    }

    private int similarityLinks(Node node) {
        Integer links = Ints.tryParse(text(node, "similarity_links"));
        if (links == null || links < 1 || links > 200) {
            throw mistake(node, "similarity_links must be a whole number from 1 to 200.");
        }
        return links;
    }

    private Duration timeout(Node node) {
        return TimeLimit.parse(Environment.expand(text(node, "timeout"), "timeout"))
                .orElseThrow(() -> mistake(node, TimeLimit.RULE));
    }

    private String memoryLimit(Node node) {
        String limit = Environment.expand(text(node, "memory_limit"), "memory_limit");
        if (!MEMORY.matcher(limit).matches()) {
            throw mistake(node, "memory_limit must be a size such as 512MB or 4GB.");
        }
        return limit;
    }

    private SourceEntry source(String name, NodeTuple entry) {
        Map<String, Node> parts = section(
                entry.getValueNode(),
                "The source " + name,
                List.of(
                        "location",
                        "password",
                        "include",
                        "exclude",
                        "writable",
                        "options",
                        "check_cost",
                        "tables",
                        "catalog"));
        Node location = parts.get("location");
        if (location == null) {
            throw mistake(entry.getKeyNode(), "The source " + name + " needs a location.");
        }
        Map<String, Object> tableOptions = new LinkedHashMap<>();
        Map<String, List<String>> keys = new LinkedHashMap<>();
        CheckCosts costs = new CheckCosts(cost(parts.get("check_cost"), CheckCosts.ONE.usual()), Map.of());
        Map<String, CheckCosts> tableCosts = new LinkedHashMap<>();
        Map<String, TableMeasures> measures = new LinkedHashMap<>();
        entries(parts.get("tables"), "tables").forEach((table, settings) -> {
            Map<String, Node> ofTable = section(
                    settings.getValueNode(),
                    "The table " + table,
                    List.of("key", "options", "check_cost", "check_costs", "missing", "timeliness"));
            measures.put(table, new MeasuresReader(this).read(ofTable.get("missing"), ofTable.get("timeliness")));
            tableCosts.put(table, costs(ofTable, costs));
            if (ofTable.containsKey("options")) {
                tableOptions.put(table, options(ofTable.get("options"), 0));
            }
            List<String> key = texts(ofTable.get("key"), "key");
            if (!key.isEmpty()) {
                keys.put(table, key);
            }
        });
        Map<String, Object> options = options(parts.get("options"), 0);
        if (!tableOptions.isEmpty() && options.put("tables", tableOptions) != null) {
            throw mistake(
                    entry.getKeyNode(), "The source " + name + " has tables among its options. Move it beside them.");
        }
        return new SourceEntry(
                name,
                text(location, "location"),
                anyText(parts, "password").orElse(null),
                texts(parts.get("include"), "include"),
                texts(parts.get("exclude"), "exclude"),
                writable(parts.get("writable")),
                options,
                keys,
                costs,
                tableCosts,
                measures,
                anyText(parts, "catalog"));
    }

    private boolean writable(@Nullable Node node) {
        String text = node == null ? "false" : text(node, "writable");
        if (node != null && !text.matches("(?i)true|false")) {
            throw mistake(node, "writable must be true or false.");
        }
        return Boolean.parseBoolean(text);
    }

    private CheckCosts costs(Map<String, Node> table, CheckCosts ofSource) {
        double usual = cost(table.get("check_cost"), ofSource.usual());
        Map<String, Double> columns = new LinkedHashMap<>();
        entries(table.get("check_costs"), "check_costs")
                .forEach((column, entry) -> columns.put(column, cost(entry.getValueNode(), usual)));
        return new CheckCosts(usual, columns);
    }

    private double cost(@Nullable Node node, double otherwise) {
        if (node == null) {
            return otherwise;
        }
        Double cost = node instanceof ScalarNode scalar ? Doubles.tryParse(scalar.getValue()) : null;
        if (cost == null || !Double.isFinite(cost) || cost <= 0) {
            throw mistake(
                    node,
                    "The cost of a check must be a number above 0, such as 5 or 0.5. Those of single columns go under"
                            + " a table's check_costs.");
        }
        return cost;
    }

    private Map<String, Object> options(@Nullable Node node, int depth) {
        Map<String, Object> options = new LinkedHashMap<>();
        entries(node, "options").forEach((name, entry) -> options.put(name, option(entry.getValueNode(), depth + 1)));
        return options;
    }

    /** Only plain whole numbers, true and false are not text, so that {@code no} and {@code 007} stay as typed. */
    private Object option(Node node, int depth) {
        if (depth > MAX_OPTION_DEPTH) {
            throw mistake(node, "Options nest at most " + MAX_OPTION_DEPTH + " levels deep.");
        }
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().map(item -> option(item, depth + 1)).toList();
        }
        if (!(node instanceof ScalarNode scalar)) {
            return options(node, depth);
        }
        String text = scalar.getValue();
        if (scalar.isPlain() && text.matches("(?i)true|false")) {
            return Boolean.valueOf(text);
        }
        return scalar.isPlain() && text.matches("0|-?[1-9]\\d{0,8}") ? Integer.valueOf(text) : text;
    }

    /** The values of a mapping whose keys are fixed. A key with nothing after it counts as absent. */
    Map<String, Node> section(@Nullable Node node, String what, List<String> known) {
        Map<String, Node> values = new LinkedHashMap<>();
        entries(node, what).forEach((key, entry) -> {
            if (!known.contains(key)) {
                throw mistake(
                        entry.getKeyNode(),
                        "Unknown entry " + Location.hidePassword(key) + "." + Suggestion.didYouMean(key, known) + " "
                                + what + " can have: " + String.join(", ", known) + ".");
            }
            if (!isEmpty(entry.getValueNode())) {
                values.put(key, entry.getValueNode());
            }
        });
        return values;
    }

    Map<String, NodeTuple> entries(@Nullable Node node, String what) {
        Map<String, NodeTuple> entries = new LinkedHashMap<>();
        if (node == null || isEmpty(node)) {
            return entries;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw mistake(node, what + " must hold lines of the form `name: value`.");
        }
        for (NodeTuple entry : mapping.getValue()) {
            String key = text(entry.getKeyNode(), "A name");
            if (entries.put(key, entry) != null) {
                throw mistake(entry.getKeyNode(), key + " is given twice. Keep one.");
            }
        }
        return entries;
    }

    List<String> texts(@Nullable Node node, String what) {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> text(item, "Each item of " + what))
                    .toList();
        }
        return node == null ? List.of() : List.of(text(node, what));
    }

    String text(Node node, String what) {
        if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            return scalar.getValue();
        }
        throw mistake(node, what + " must be one piece of text.");
    }

    private static boolean isEmpty(Node node) {
        return node.getTag().equals(Tag.NULL);
    }

    WeftException mistake(Node node, String problem) {
        return mistake(file, node.getStartMark().getLine(), problem);
    }

    private static WeftException mistake(Path file, int line, String problem) {
        return new WeftException(ErrorCode.BAD_WORKSPACE, file + ", line " + (line + 1) + ": " + problem);
    }
}
