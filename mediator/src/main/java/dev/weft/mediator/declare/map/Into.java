package dev.weft.mediator.declare.map;

import dev.weft.cleaning.map.Keep;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.util.Util;

/** One {@code INTO} clause as it was written, with the {@code FROM} that it follows. */
record Into(Phrase from, Phrase target, List<Item> items, List<Phrase> identity) {
    /**
     * One column.
     *
     * @param refersTo the target after {@code KEY OF}
     * @param expressions the column's one expression, or the identity that a reference spells out, if it does
     */
    record Item(Phrase label, Optional<Phrase> refersTo, List<Phrase> expressions, Keep keep) {
        String name() {
            return Util.last(label.parts()).text();
        }
    }

    static Into parse(Phrase from, Clauses clauses) {
        clauses.expect("into");
        Phrase target = plainName(clauses, "the target's name");
        List<Item> items = clauses.listInParentheses(() -> item(clauses));
        List<Phrase> identity = clauses.accept("identified", "by")
                ? clauses.listInParentheses(() -> plainName(clauses, "a column of the target"))
                : List.of();
        return new Into(from, target, items, identity);
    }

    String name() {
        return target.name().text();
    }

    Optional<Item> item(String column) {
        return items.stream()
                .filter(item -> item.name().equalsIgnoreCase(column))
                .findFirst();
    }

    private static Item item(Clauses clauses) {
        Optional<Phrase> refersTo =
                clauses.accept("key", "of") ? Optional.of(plainName(clauses, "a target's name")) : Optional.empty();
        List<Phrase> expressions = refersTo.isEmpty()
                ? List.of(clauses.expression())
                : clauses.at("(") ? clauses.listInParentheses(clauses::expression) : List.of();
        boolean isNamed = clauses.accept("as");
        if (!isNamed && (refersTo.isPresent() || !expressions.get(0).isName())) {
            throw clauses.expected("AS and a name for the column");
        }
        Phrase label = isNamed ? plainName(clauses, "a name for the column") : expressions.get(0);
        return new Item(label, refersTo, expressions, clauses.accept("keep") ? keep(clauses) : Keep.AGREED);
    }

    private static Keep keep(Clauses clauses) {
        return clauses.acceptOneOf(List.copyOf(EnumSet.complementOf(EnumSet.of(Keep.AGREED))), Enum::name)
                .orElseThrow(() -> clauses.expected("MIN, MAX, MOST_FREQUENT or ALL"));
    }

    private static Phrase plainName(Clauses clauses, String what) {
        Phrase name = clauses.name(what);
        if (name.parts().size() > 1) {
            throw name.error("Expected " + what + ", without dots.");
        }
        return name;
    }
}
