package dev.weft.index;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/** Retrieves where one keyword stands in the index, in which forms, and how closely. */
final class Occurrences {
    private static final int SHORTEST_PREFIX_OF_NAME = 2;
    private static final int SHORTEST_PREFIX = 3;

    private final Keyword keyword;
    private final AllMatches postings;
    private final Numbering places;
    private final BitSet shown;
    private final List<String> fields;
    private final Map<String, Closeness> forms = new HashMap<>();
    private final BitSet named = new BitSet();
    private final BitSet holders = new BitSet();
    private final BitSet runs = new BitSet();
    private final BitSet wholeRuns = new BitSet();
    private final @Nullable Closeness[] inComment;
    private final @Nullable Closeness[] inValues;
    private final @Nullable Closeness[] inRun;
    private final int[] bestRun;
    private boolean isCompleted;

    /**
     * Looks the keyword up as it is.
     *
     * @param shown the places that count
     * @param fields those of name, comment and value to look in
     */
    Occurrences(Keyword keyword, AllMatches postings, Numbering places, BitSet shown, List<String> fields)
            throws IOException {
        this.keyword = keyword;
        this.postings = postings;
        this.places = places;
        this.shown = shown;
        this.fields = fields;
        this.inComment = new Closeness[places.count()];
        this.inValues = new Closeness[places.count()];
        this.inRun = new Closeness[places.documents()];
        this.bestRun = new int[places.count()];
        keyword.terms().forEach(term -> forms.put(term, Closeness.EXACT));
        if (fields.contains(Documents.VALUE)) {
            postings.ofTerm(
                    Documents.WHOLE_VALUE,
                    keyword.typed(),
                    noting(Documents.VALUE, Closeness.EXACT).andThen(wholeRuns::set));
            for (String term : keyword.terms()) {
                if (ValueTerms.isPlainNumber(term) && !term.equals(keyword.typed())) {
                    postings.ofTerm(Documents.WHOLE_VALUE, term, noting(Documents.VALUE, Closeness.EXACT));
                }
            }
        }
        for (String field : fields) {
            for (String term : keyword.terms()) {
                postings.ofTerm(field, term, noting(field, Closeness.EXACT));
            }
            if (keyword.parts().size() > 1) {
                postings.ofQuery(
                        new PhraseQuery(field, keyword.parts().toArray(String[]::new)),
                        document -> !field.equals(Documents.VALUE) || inValues[places.ofDocument(document)] == null,
                        noting(field, Closeness.EXACT));
            }
        }
    }

    /** Adds longer words and misspellings. A code is never misspelt, and is a prefix only if nothing holds it. */
    void forgive() throws IOException {
        boolean isKnown = !holders.isEmpty();
        if (!keyword.isCode()) {
            List<CompiledAutomaton> misspellings = ForgivenTerms.oneErrorFrom(keyword, isKnown);
            for (String field : fields) {
                int shortest = field.equals(Documents.NAME) ? SHORTEST_PREFIX_OF_NAME : SHORTEST_PREFIX;
                addVariants(field, ForgivenTerms.beginningWith(keyword, shortest), Closeness.PREFIX);
                addVariants(field, misspellings, Closeness.MISSPELT);
            }
            List<CompiledAutomaton> worse = holders.isEmpty() ? ForgivenTerms.twoErrorsFrom(keyword) : List.of();
            for (String field : fields) {
                addVariants(field, worse, Closeness.MISSPELT);
            }
        } else if (!isKnown && fields.contains(Documents.VALUE)) {
            postings.ofVariants(
                    Documents.WHOLE_VALUE,
                    ForgivenTerms.completing(keyword),
                    value -> true,
                    noting(Documents.VALUE, Closeness.PREFIX));
            isCompleted = !holders.isEmpty();
        }
    }

    private void addVariants(String field, List<CompiledAutomaton> variants, Closeness closeness) throws IOException {
        postings.ofVariants(
                field,
                variants,
                term -> term.chars().noneMatch(Character::isDigit)
                        && forms.computeIfAbsent(term, unused -> closeness) == closeness,
                noting(field, closeness));
    }

    private IntConsumer noting(String field, Closeness closeness) {
        return document -> {
            int place = places.ofDocument(document);
            if (field.equals(Documents.NAME)) {
                named.set(place);
            }
            if (!shown.get(place)) {
                return;
            }
            holders.set(place);
            if (field.equals(Documents.COMMENT)) {
                raise(inComment, place, closeness);
            } else if (field.equals(Documents.VALUE) && raise(inRun, document, closeness)) {
                runs.set(document);
                if (raise(inValues, place, closeness)) {
                    bestRun[place] = document;
                }
            }
        };
    }

    private static boolean raise(@Nullable Closeness[] best, int at, Closeness closeness) {
        Closeness before = best[at];
        if (before != null && before.compareTo(closeness) >= 0) {
            return false;
        }
        best[at] = closeness;
        return true;
    }

    /** What ranking needs to know of the keyword. The fewer places hold it, the more it weighs. */
    SoughtKeyword sought() {
        return new SoughtKeyword(
                keyword, forms, isCompleted, Math.log(2 + shown.cardinality() / (1.0 + holders.cardinality())));
    }

    /** The places that hold it in any way. */
    BitSet holders() {
        return holders;
    }

    /** The places that hold it in their name, shown or not: a table adds to its columns. */
    BitSet named() {
        return named;
    }

    /** The documents of values that hold it. */
    BitSet runs() {
        return runs;
    }

    /** Whether it is all of a value in such a document. */
    boolean isWholeIn(int run) {
        return wholeRuns.get(run);
    }

    @Nullable
    Closeness inRun(int run) {
        return inRun[run];
    }

    @Nullable
    Closeness inComment(int place) {
        return inComment[place];
    }

    @Nullable
    Closeness inValues(int place) {
        return inValues[place];
    }

    /** A document in which a column holds it as closely as {@link #inValues} says. */
    int bestRun(int place) {
        return bestRun[place];
    }
}
