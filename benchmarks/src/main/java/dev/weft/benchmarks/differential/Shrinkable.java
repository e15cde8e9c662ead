package dev.weft.benchmarks.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A query's text in which parts are marked with a simpler form, {@code «part¦simpler»}, so that it can shrink. */
record Shrinkable(String marked) {
    static String or(String part, String simpler) {
        return "«" + part + "¦" + simpler + "»";
    }

    static String optional(String part) {
        return or(part, "");
    }

    private record Choice(String whole, String part, String simpler) {}

    String sql() {
        Shrinkable plain = this;
        for (int start = marked.indexOf('«'); start >= 0; start = plain.marked.indexOf('«')) {
            Choice choice = plain.choiceAt(start);
            plain = plain.settle(choice, choice.part());
        }
        return plain.marked;
    }

    /** The query with every part simplified, outermost first, that can be while it still fails. */
    String shrink(Predicate<String> fails) {
        Shrinkable smallest = this;
        for (int start = marked.indexOf('«'); start >= 0; start = smallest.marked.indexOf('«')) {
            Choice choice = smallest.choiceAt(start);
            Shrinkable simpler = smallest.settle(choice, choice.simpler());
            smallest = fails.test(simpler.sql()) ? simpler : smallest.settle(choice, choice.part());
        }
        return smallest.marked;
    }

    /** A part that stands twice, as a grouping key does, changes in both places. */
    private Shrinkable settle(Choice choice, String text) {
        return new Shrinkable(marked.replace(choice.whole(), text));
    }

    private Choice choiceAt(int start) {
        List<String> forms = new ArrayList<>();
        int from = start + 1;
        for (int at = from, depth = 0; forms.size() < 2; at++) {
            char mark = marked.charAt(at);
            if (depth == 0 && (mark == '¦' || mark == '»')) {
                forms.add(marked.substring(from, at));
                from = at + 1;
            } else if (mark == '«' || mark == '»') {
                depth += mark == '«' ? 1 : -1;
            }
        }
        return new Choice(marked.substring(start, from), forms.get(0), forms.get(1));
    }
}
