package dev.weft.mediator.workspace;

import com.google.common.primitives.Doubles;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

/** Reads values from the nodes of a YAML file, so that each mistake is reported with its line. */
final class YamlNodes {
    private final Path file;

    YamlNodes(Path file) {
        this.file = file;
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

    Optional<String> anyText(Map<String, Node> section, String key) {
        return Optional.ofNullable(section.get(key)).map(node -> text(node, key));
    }

    /** A number or a percentage, or NaN if it is neither. */
    double share(Node node, String what) {
        String text = text(node, what);
        Double number = Doubles.tryParse(text.replaceFirst(" ?%$", ""));
        return number == null ? Double.NaN : text.endsWith("%") ? number / 100 : number;
    }

    double cost(@Nullable Node node, double otherwise) {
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
