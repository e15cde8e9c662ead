package dev.weft.mediator.workspace;

import com.google.common.primitives.Doubles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads a table's {@code missing} and {@code timeliness}. */
final class MeasuresReader {
    private static final List<String> PARTS =
            List.of("updated", "expires", "shelf_life", "age", "delivered", "sensitivity", "from", "on");

    private final YamlNodes yaml;

    MeasuresReader(YamlNodes yaml) {
        this.yaml = yaml;
    }

    TableMeasures read(@Nullable Node missing, @Nullable Node timeliness) {
        Map<String, List<String>> spellings = new LinkedHashMap<>();
        yaml.entries(missing, "missing").forEach((column, entry) -> spellings.put(column, words(entry.getValueNode())));
        if (timeliness == null) {
            return new TableMeasures(spellings, Optional.empty(), Map.of());
        }
        Map<String, Node> shared = yaml.section(
                timeliness,
                "timeliness",
                Stream.concat(PARTS.stream(), Stream.of("columns")).toList());
        Map<String, Lifetime> columns = new LinkedHashMap<>();
        yaml.entries(shared.get("columns"), "columns").forEach((column, entry) -> {
            Map<String, Node> own = yaml.section(entry.getValueNode(), "The timeliness of " + column, PARTS);
            Map<String, Node> parts = new HashMap<>(shared);
            if (hasEnd(own)) {
                parts.keySet().removeAll(List.of("expires", "shelf_life"));
            }
            parts.putAll(own);
            columns.put(column, lifetime(parts, entry.getKeyNode()));
        });
        boolean forAll = columns.isEmpty() || (shared.containsKey("updated") && hasEnd(shared));
        return new TableMeasures(
                spellings, forAll ? Optional.of(lifetime(shared, timeliness)) : Optional.empty(), columns);
    }

    /** A blank is allowed here, though it is missing anyway. */
    private List<String> words(Node node) {
        return (node instanceof SequenceNode list ? list.getValue() : List.of(node))
                .stream()
                        .map(item -> item instanceof ScalarNode word
                                ? word.getValue()
                                : yaml.text(item, "Each spelling of a missing value"))
                        .toList();
    }

    private static boolean hasEnd(Map<String, Node> parts) {
        return parts.containsKey("expires") || parts.containsKey("shelf_life");
    }

    private Lifetime lifetime(Map<String, Node> parts, Node place) {
        boolean isShelfLife = parts.containsKey("shelf_life");
        if (!parts.containsKey("updated") || isShelfLife == parts.containsKey("expires")) {
            throw yaml.mistake(
                    place,
                    "timeliness needs `updated: COLUMN`, and either `expires: COLUMN` or one such as"
                            + " `shelf_life: 30 days`.");
        }
        Map<String, String> on = on(parts.get("on"));
        if (parts.containsKey("from") == on.isEmpty()) {
            throw yaml.mistake(
                    place,
                    "To take timeliness from another table, give both `from: SOURCE.TABLE` and"
                            + " `on: {COLUMN_HERE: COLUMN_THERE}`.");
        }
        return new Lifetime(
                yaml.anyText(parts, "updated").orElseThrow(),
                yaml.anyText(parts, isShelfLife ? "shelf_life" : "expires").orElseThrow(),
                isShelfLife,
                yaml.anyText(parts, "age"),
                yaml.anyText(parts, "delivered"),
                Optional.ofNullable(parts.get("sensitivity"))
                        .map(this::sensitivity)
                        .orElse(1.0),
                yaml.anyText(parts, "from"),
                on);
    }

    private Map<String, String> on(@Nullable Node node) {
        Map<String, String> pairs = new LinkedHashMap<>();
        if (node instanceof MappingNode) {
            yaml.entries(node, "on").forEach((here, there) -> pairs.put(here, yaml.text(there.getValueNode(), here)));
        } else {
            yaml.texts(node, "on").forEach(both -> pairs.put(both, both));
        }
        return pairs;
    }

    private double sensitivity(Node node) {
        Double power = Doubles.tryParse(yaml.text(node, "sensitivity"));
        if (power == null || !Double.isFinite(power) || power <= 0) {
            throw yaml.mistake(node, "sensitivity must be a number above 0, such as 1, 2 or 0.5.");
        }
        return power;
    }
}
