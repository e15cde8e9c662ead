package dev.weft.linkage.semantic;

import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * A kind of value, such as an email address. To add one, implement this and name the class in
 * {@code META-INF/services/dev.weft.linkage.semantic.SemanticType}. Many threads share an instance. Every method gets
 * values as text that is not empty and has no white space around it.
 */
public interface SemanticType {
    /** What users see and type. */
    String name();

    /** Types of one family have the same normal forms, so their values can be compared. */
    default String family() {
        return name();
    }

    /** Change this when the type comes to mean something else, so that tables are profiled again. */
    default String version() {
        return "1";
    }

    /** What every value of the type is made of. */
    default Hints hints() {
        return Hints.NONE;
    }

    /** Whether a value is of this type. It is asked only of values that the hints admit. */
    boolean fits(String value);

    /** Whether a column whose values fit is really of this type. Those that fit by chance need other evidence. */
    default boolean suits(Clues column) {
        return true;
    }

    /**
     * An expression that is equal for all spellings of one value, and NULL for a misfit. It must never fail. The engine
     * cannot ask {@link #fits}, so by default this is the text itself wherever the hints admit it.
     */
    default RexNode normalForm(RexNode text) {
        return Forms.when(hints().admit(text), text);
    }

    /** An expression by which values lie in ranges, NULL for a misfit. Empty if the type has no order. */
    default Optional<RexNode> position(RexNode text) {
        return Optional.empty();
    }

    /** Whether equal values stand for one thing, so that tables may be joined on them. Measures do not. */
    default boolean identifies() {
        return true;
    }
}
