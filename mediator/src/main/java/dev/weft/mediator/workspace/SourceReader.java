package dev.weft.mediator.workspace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads the sources of {@code weft.yaml}, with what is set for their tables. */
final class SourceReader {
    private static final int DEEPEST_OPTION = 10;

    private final YamlNodes yaml;

    SourceReader(YamlNodes yaml) {
        this.yaml = yaml;
    }

    List<SourceEntry> read(@Nullable Node section) {
        List<SourceEntry> sources = new ArrayList<>();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        yaml.entries(section, "sources").forEach((name, entry) -> {
            if (!Config.SOURCE_NAME.matcher(name).matches()) {
                throw yaml.mistake(entry.getKeyNode(), Config.SOURCE_NAME_RULE);
            }
            if (!names.add(name)) {
                throw yaml.mistake(entry.getKeyNode(), "Two sources are called " + name + ". Rename one.");
            }
            sources.add(source(name, entry));
        });
        return List.copyOf(sources);
    }

    private SourceEntry source(String name, NodeTuple entry) {
        Map<String, Node> parts = yaml.section(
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
            throw yaml.mistake(entry.getKeyNode(), "The source " + name + " needs a location.");
        }
        Map<String, Object> tableOptions = new LinkedHashMap<>();
        Map<String, List<String>> keys = new LinkedHashMap<>();
        CheckCosts costs = new CheckCosts(yaml.cost(parts.get("check_cost"), CheckCosts.ONE.usual()), Map.of());
        Map<String, CheckCosts> tableCosts = new LinkedHashMap<>();
        Map<String, TableMeasures> measures = new LinkedHashMap<>();
        yaml.entries(parts.get("tables"), "tables").forEach((table, settings) -> {
            Map<String, Node> ofTable = yaml.section(
                    settings.getValueNode(),
                    "The table " + table,
                    List.of("key", "options", "check_cost", "check_costs", "missing", "timeliness"));
            measures.put(table, new MeasuresReader(yaml).read(ofTable.get("missing"), ofTable.get("timeliness")));
            tableCosts.put(table, costs(ofTable, costs));
            if (ofTable.containsKey("options")) {
                tableOptions.put(table, options(ofTable.get("options"), 0));
            }
            List<String> key = yaml.texts(ofTable.get("key"), "key");
            if (!key.isEmpty()) {
                keys.put(table, key);
            }
        });
        Map<String, Object> options = options(parts.get("options"), 0);
        if (!tableOptions.isEmpty() && options.put("tables", tableOptions) != null) {
            throw yaml.mistake(
                    entry.getKeyNode(), "The source " + name + " has tables among its options. Move it beside them.");
        }
        return new SourceEntry(
                name,
                yaml.text(location, "location"),
                yaml.anyText(parts, "password").orElse(null),
                yaml.texts(parts.get("include"), "include"),
                yaml.texts(parts.get("exclude"), "exclude"),
                writable(parts.get("writable")),
                options,
                keys,
                costs,
                tableCosts,
                measures,
                yaml.anyText(parts, "catalog"));
    }

    private boolean writable(@Nullable Node node) {
        String text = node == null ? "false" : yaml.text(node, "writable");
        if (node != null && !text.matches("(?i)true|false")) {
            throw yaml.mistake(node, "writable must be true or false.");
        }
        return Boolean.parseBoolean(text);
    }

    private CheckCosts costs(Map<String, Node> table, CheckCosts ofSource) {
        double usual = yaml.cost(table.get("check_cost"), ofSource.usual());
        Map<String, Double> columns = new LinkedHashMap<>();
        yaml.entries(table.get("check_costs"), "check_costs")
                .forEach((column, entry) -> columns.put(column, yaml.cost(entry.getValueNode(), usual)));
        return new CheckCosts(usual, columns);
    }

    private Map<String, Object> options(@Nullable Node node, int depth) {
        Map<String, Object> options = new LinkedHashMap<>();
        yaml.entries(node, "options")
                .forEach((name, entry) -> options.put(name, option(entry.getValueNode(), depth + 1)));
        return options;
    }

    /** Only plain whole numbers, true and false are not text, so that {@code no} and {@code 007} stay as typed. */
    private Object option(Node node, int depth) {
        if (depth > DEEPEST_OPTION) {
            throw yaml.mistake(node, "Options nest at most " + DEEPEST_OPTION + " levels deep.");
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
}
