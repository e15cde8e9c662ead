package dev.weft.linkage.semantic;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * A type from the user's settings.
 *
 * @param names words of which a column's name must have one, or none if any column may have the type
 */
public record DeclaredType(String name, ValueRule rule, Hints hints, List<String> names) implements SemanticType {
    @Override
    public String version() {
        return toString();
    }

    @Override
    public boolean fits(String value) {
        return rule.fits(value);
    }

    @Override
    public boolean suits(Clues column) {
        return names.isEmpty()
                || names.stream()
                        .anyMatch(
                                wanted -> (" " + String.join(" ", column.words()) + " ").contains(" " + wanted + " "));
    }

    @Override
    public RexNode normalForm(RexNode text) {
        return Forms.when(hints.admit(text), rule.normalForm(text));
    }

    @Override
    public Optional<RexNode> position(RexNode text) {
        return rule instanceof ValueRule.Listed ? Optional.empty() : Optional.of(normalForm(text));
    }

    @Override
    public boolean identifies() {
        return !(rule instanceof ValueRule.Range);
    }
}
