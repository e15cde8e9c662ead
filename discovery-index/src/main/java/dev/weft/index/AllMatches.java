package dev.weft.index;

import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;

/** Visits every document that matches, unscored, since one large column could fill any list of top documents. */
final class AllMatches {
    /** How many terms of a segment one prefix or misspelling may stand for. */
    private static final int MOST_VARIANTS = 2_000;

    private final IndexSearcher searcher;
    private final Numbering places;

    AllMatches(IndexSearcher searcher, Numbering places) {
        this.searcher = searcher;
        this.places = places;
    }

    void ofTerm(String field, String term, IntConsumer visitor) throws IOException {
        for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
            PostingsEnum docs = segment.reader().postings(new Term(field, term), PostingsEnum.NONE);
            if (docs != null) {
                visit(segment, docs, visitor);
            }
        }
    }

    /** Offers each term that an automaton accepts, and visits the documents of those that are taken. */
    void ofVariants(String field, List<CompiledAutomaton> automata, Predicate<String> taken, IntConsumer visitor)
            throws IOException {
        for (CompiledAutomaton automaton : automata) {
            for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
                TermsEnum terms = automaton.getTermsEnum(Terms.getTerms(segment.reader(), field));
                PostingsEnum docs = null;
                int left = MOST_VARIANTS;
                for (BytesRef term = terms.next(); term != null && left-- > 0; term = terms.next()) {
                    if (taken.test(term.utf8ToString())) {
                        docs = terms.postings(docs, PostingsEnum.NONE);
                        visit(segment, docs, visitor);
                    }
                }
            }
        }
    }

    /** Visits the matches among the wanted documents. No others have their positions read, which is the costly part. */
    void ofQuery(Query query, IntPredicate wanted, IntConsumer visitor) throws IOException {
        Weight weight = searcher.rewrite(query).createWeight(searcher, ScoreMode.COMPLETE_NO_SCORES, 1);
        for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
            Scorer scorer = weight.scorer(segment);
            if (scorer == null) {
                continue;
            }
            TwoPhaseIterator check = scorer.twoPhaseIterator();
            DocIdSetIterator docs = check == null ? scorer.iterator() : check.approximation();
            for (int doc = docs.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = docs.nextDoc()) {
                int document = segment.docBase + doc;
                if (places.ofDocument(document) != Numbering.NONE
                        && wanted.test(document)
                        && (check == null || check.matches())) {
                    visitor.accept(document);
                }
            }
        }
    }

    private void visit(LeafReaderContext segment, DocIdSetIterator docs, IntConsumer visitor) throws IOException {
        for (int doc = docs.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = docs.nextDoc()) {
            if (places.ofDocument(segment.docBase + doc) != Numbering.NONE) {
                visitor.accept(segment.docBase + doc);
            }
        }
    }
}
