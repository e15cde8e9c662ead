package dev.weft.mediator.workspace;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.semantic.DeclaredType;
import dev.weft.linkage.semantic.Hints;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.linkage.semantic.ValueRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;

/** Reads the user's semantic types, and the threshold, from {@code weft.yaml}. */
final class TypesReader {
    private static final Pattern NAME = Pattern.compile("\\pL[\\pL\\pN_-]{0,62}");
    private static final List<String> RULES = List.of("pattern", "list", "range");
    private static final double LEAST_THRESHOLD = 0.5;

    private final YamlNodes yaml;

    TypesReader(YamlNodes yaml) {
        this.yaml = yaml;
    }

    TypeLibrary read(@Nullable Node types, @Nullable Node threshold) {
        List<DeclaredType> declared = new ArrayList<>();
        yaml.entries(types, "types").forEach((name, entry) -> {
            if (!NAME.matcher(name).matches()) {
                throw yaml.mistake(
                        entry.getKeyNode(),
                        "A type's name starts with a letter and has at most 63 letters, digits, _ or -.");
            }
            String plain = TypeLibrary.plain(name);
            if (new TypeLibrary(declared, 1)
                            .types().stream()
                                    .anyMatch(type ->
                                            TypeLibrary.plain(type.name()).equals(plain))
                    || Role.find(name).isPresent()) {
                throw yaml.mistake(entry.getKeyNode(), "There is a type " + name + " already. Choose another name.");
            }
            declared.add(type(name, entry));
        });
        return new TypeLibrary(
                List.copyOf(declared), threshold == null ? TypeLibrary.USUAL_THRESHOLD : threshold(threshold));
    }

    private double threshold(Node node) {
        double share = yaml.share(node, "type_threshold");
        if (!(share >= LEAST_THRESHOLD && share <= 1)) {
            throw yaml.mistake(node, "type_threshold must be a share from 0.5 to 1, such as 0.95 or 95%.");
        }
        return share;
    }

    private DeclaredType type(String name, NodeTuple entry) {
        Map<String, Node> parts = yaml.section(
                entry.getValueNode(),
                "The type " + name,
                List.of("pattern", "list", "range", "alphabet", "length", "names"));
        List<Map.Entry<String, Node>> rules = parts.entrySet().stream()
                .filter(part -> RULES.contains(part.getKey()))
                .toList();
        if (rules.size() != 1) {
            throw yaml.mistake(
                    entry.getKeyNode(), "The type " + name + " needs exactly one of pattern, list and range.");
        }
        Node definition = rules.get(0).getValue();
        ValueRule rule = checked(definition, () -> rule(rules.get(0).getKey(), definition));
        Hints hints = hints(parts.get("alphabet"), parts.get("length"));
        if (rule instanceof ValueRule.Listed) {
            yaml.texts(definition, "list").stream()
                    .filter(value -> !hints.admit(value.strip()))
                    .findFirst()
                    .ifPresent(value -> {
                        throw yaml.mistake(
                                definition,
                                "The alphabet or length of " + name + " rules out its own value " + value + ".");
                    });
        }
        List<String> names = yaml.texts(parts.get("names"), "names").stream()
                .map(word -> String.join(" ", Names.words(word)))
                .toList();
        return new DeclaredType(name, rule, hints, names);
    }

    private ValueRule rule(String kind, Node node) {
        return switch (kind) {
            case "pattern" -> ValueRule.Matching.of(yaml.text(node, "A pattern (put it in single quotes)"));
            case "list" -> new ValueRule.Listed(Set.copyOf(yaml.texts(node, "list")));
            default -> {
                List<Double> ends = numbers(node, "range");
                if (ends.size() != 2) {
                    throw new IllegalArgumentException("A range has two ends, as in 0..100.");
                }
                yield new ValueRule.Range(ends.get(0), ends.get(1));
            }
        };
    }

    private Hints hints(@Nullable Node alphabet, @Nullable Node length) {
        String letters = alphabet == null ? "" : yaml.text(alphabet, "An alphabet (put it in single quotes)");
        Hints anyLength =
                alphabet == null ? Hints.NONE : checked(alphabet, () -> Hints.of(letters, "", 1, Hints.LONGEST));
        return length == null
                ? anyLength
                : checked(length, () -> {
                    List<Double> ends = numbers(length, "length");
                    if (ends.isEmpty() || ends.size() > 2 || ends.stream().anyMatch(end -> end % 1 != 0)) {
                        throw new IllegalArgumentException("A length is a whole number, or two as in 6..8.");
                    }
                    return Hints.of(
                            letters,
                            "",
                            ends.get(0).intValue(),
                            ends.get(ends.size() - 1).intValue());
                });
    }

    /** Takes {@code 6}, {@code 6..8} and {@code [6, 8]}. */
    private List<Double> numbers(Node node, String what) {
        return yaml.texts(node, what).stream()
                .flatMap(Splitter.on("..").trimResults()::splitToStream)
                .map(text -> Optional.ofNullable(Doubles.tryParse(text))
                        .filter(Double::isFinite)
                        .orElseThrow(() ->
                                new IllegalArgumentException("The ends of a " + what + " are numbers, as in 6..8.")))
                .toList();
    }

    private <T> T checked(Node node, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException wrong) {
            throw yaml.mistake(node, String.valueOf(wrong.getMessage()));
        }
    }
}
