package dev.weft.index;

import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;

/** The terms that are forgiven for a keyword, as automata to walk the index with. */
final class ForgivenTerms {
    private static final int LONGEST_FORGIVEN = 40;
    private static final int LETTERS_FOR_ONE_ERROR = 5;
    private static final int LETTERS_FOR_TWO_ERRORS = 7;
    private static final Automaton NO_DIGITS = Operations.repeat(Operations.union(
            Automata.makeCharRange(0, '0' - 1), Automata.makeCharRange('9' + 1, Character.MAX_CODE_POINT)));

    private ForgivenTerms() {}

    /** The longer words that begin with a word. Those with digits are compounds, and are found by their parts. */
    static List<CompiledAutomaton> beginningWith(Keyword word, int fewestLetters) {
        return isOfLength(word, fewestLetters)
                ? List.of(compiled(Operations.concatenate(Automata.makeString(word.typed()), NO_DIGITS)))
                : List.of();
    }

    /** The whole values that begin with a code. A number is never the beginning of another. */
    static List<CompiledAutomaton> completing(Keyword code) {
        return isOfLength(code, 3) && code.typed().codePoints().anyMatch(Character::isLetter)
                ? List.of(compiled(Operations.concatenate(Automata.makeString(code.typed()), Automata.makeAnyString())))
                : List.of();
    }

    /**
     * The words that differ by a letter that is wrong, missing, added or swapped.
     *
     * @param isKnown whether the word occurs as it is. One that does not is more surely an error, and may be shorter.
     */
    static List<CompiledAutomaton> oneErrorFrom(Keyword word, boolean isKnown) {
        return isOfLength(word, LETTERS_FOR_ONE_ERROR - (isKnown ? 0 : 1))
                ? Stream.of(word.typed(), word.parts().get(0))
                        .distinct()
                        .map(form -> compiled(new LevenshteinAutomata(form, true).toAutomaton(1)))
                        .toList()
                : List.of();
    }

    /** The words that differ from a long one by two such errors, after the first letter. */
    static List<CompiledAutomaton> twoErrorsFrom(Keyword word) {
        if (!isOfLength(word, LETTERS_FOR_TWO_ERRORS)) {
            return List.of();
        }
        String term = word.parts().get(0);
        int second = term.offsetByCodePoints(0, 1);
        return List.of(compiled(
                new LevenshteinAutomata(term.substring(second), true).toAutomaton(2, term.substring(0, second))));
    }

    private static boolean isOfLength(Keyword keyword, int fewestLetters) {
        return keyword.typed().length() >= fewestLetters && keyword.typed().length() <= LONGEST_FORGIVEN;
    }

    private static CompiledAutomaton compiled(Automaton automaton) {
        return new CompiledAutomaton(automaton, false, false);
    }
}
