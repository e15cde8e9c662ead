package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.expression.Literals;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/**
 * A test that stores can make, and that every text near a given one passes. An edit spoils at most one piece of a text,
 * so of three pieces, one is left whole by two edits:
 *
 * <pre>
 * similarity(city, 'Amsterdam') &gt;= 0.8   =&gt;   city LIKE '%Ams%' OR city LIKE '%ter%' OR city LIKE '%dam%'
 * </pre>
 */
final class Pieces {
    private Pieces() {}

    /** Conditions of which a value meets one if its similarity to the text, by edit distance, is at least so much. */
    static List<RexNode> heldBy(RexNode value, String text, double least) {
        return of(text, least).stream()
                .map(piece -> call("like", value, Literals.text("%" + piece.replaceAll("[\\\\%_]", "\\\\$0") + "%")))
                .toList();
    }

    /** One more than the most edits. Where those could spoil every character, it is the empty piece, which all texts hold. */
    static List<String> of(String text, double least) {
        int[] characters = text.codePoints().toArray();
        int length = characters.length;
        // Edits cost least where each adds a character.
        return IntStream.rangeClosed(1, length)
                .filter(edits -> (double) length / (length + edits) < least)
                .boxed()
                .findFirst()
                .map(count -> IntStream.range(0, count)
                        .mapToObj(at -> {
                            int start = (int) ((long) at * length / count);
                            return new String(characters, start, (int) ((at + 1L) * length / count) - start);
                        })
                        .toList())
                .orElse(List.of(""));
    }
}
