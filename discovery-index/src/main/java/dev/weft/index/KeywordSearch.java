package dev.weft.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** Retrieves the best document of each table and column for some words, and leaves their order to {@link Ranking}. */
final class KeywordSearch {
    /** With the fields that each is sought in, this stays below Lucene's limit on the clauses of a query. */
    private static final int MOST_TERMS = 200;

    private static final int SPARE_PLACES = 100;

    private final IndexSearcher searcher;
    private final Set<String> sources;
    private final Predicate<String> wanted;
    private final String text;
    private final List<Words.Word> words = new ArrayList<>();

    KeywordSearch(IndexSearcher searcher, Set<String> sources, Predicate<String> wanted, String text) {
        this.wanted = wanted;
        this.searcher = searcher;
        this.sources = sources;
        this.text = text;
        int terms = 0;
        for (Words.Word word : Words.of(text)) {
            terms += word.parts().size() + 1;
            if (terms > MOST_TERMS && !words.isEmpty()) {
                break;
            }
            words.add(word);
        }
    }

    List<Hit> best(int limit) throws IOException {
        Map<Words.Word, Double> weights = new LinkedHashMap<>();
        for (Words.Word word : words) {
            weights.put(word, rarity(word.whole()));
        }
        Ranking ranking = new Ranking(text, weights);
        Map<String, Ranking.Evidence> found = new LinkedHashMap<>();
        StoredFields stored = searcher.storedFields();
        for (Query query : List.of(anyTermIn(Documents.NAME, Documents.COMMENT), values())) {
            for (Map.Entry<String, ScoreDoc> place : bestPerPlace(query, (long) limit + SPARE_PLACES)) {
                Document document = stored.document(place.getValue().doc);
                found.merge(
                        place.getKey(),
                        new Ranking.Evidence(
                                Json.read(document, Documents.Place.class),
                                List.of(document.getValues(Documents.VALUE))),
                        (named, valued) -> new Ranking.Evidence(named.place(), valued.values()));
            }
        }
        return found.values().stream()
                .map(ranking::judge)
                .filter(hit -> hit.score() > 0)
                .sorted(Comparator.comparingDouble(Hit::score)
                        .reversed()
                        .thenComparing(Hit::table)
                        .thenComparing(Hit::column, Comparator.nullsFirst(Comparator.naturalOrder())))
                .limit(limit)
                .toList();
    }

    private double rarity(String term) throws IOException {
        double holders = searcher.getIndexReader().docFreq(new Term(Documents.VALUE, term));
        return Math.log(2 + searcher.getIndexReader().maxDoc() / (1 + holders));
    }

    private Query values() {
        BooleanQuery.Builder query = new BooleanQuery.Builder().add(anyTermIn(Documents.VALUE), Occur.SHOULD);
        if (text.strip().length() <= Documents.LONGEST_WHOLE_VALUE && !text.isBlank()) {
            query.add(bonus(new TermQuery(new Term(Documents.WHOLE_VALUE, Words.whole(text))), 200), Occur.SHOULD);
        }
        // A document holds many values, so words count for more where they stand together in one.
        String[] phrase = words.stream()
                .flatMap(word -> word.parts().stream())
                .limit(MOST_TERMS)
                .toArray(String[]::new);
        if (phrase.length > 1) {
            query.add(bonus(new PhraseQuery(8, Documents.VALUE, phrase), 100), Occur.SHOULD);
        }
        return query.build();
    }

    private static Query bonus(Query query, float points) {
        return new BoostQuery(new ConstantScoreQuery(query), points);
    }

    private Query anyTermIn(String... fields) {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        words.stream()
                .flatMap(word -> Stream.concat(Stream.of(word.whole()), word.parts().stream()))
                .distinct()
                .limit(MOST_TERMS)
                .forEach(term -> Stream.of(fields)
                        .forEach(field -> query.add(new TermQuery(new Term(field, term)), Occur.SHOULD)));
        return query.build();
    }

    /** Looks at every match, since one large column could fill any list of top documents. */
    private List<Map.Entry<String, ScoreDoc>> bestPerPlace(Query match, long limit) throws IOException {
        Query query = new BooleanQuery.Builder()
                .add(match, Occur.MUST)
                .add(anyTermIn(Documents.CONTEXT), Occur.SHOULD)
                .add(
                        new TermInSetQuery(
                                Documents.SOURCE,
                                sources.stream().map(BytesRef::new).toList()),
                        Occur.FILTER)
                .build();
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1);
        Map<String, ScoreDoc> best = new HashMap<>();
        for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
            Scorer scorer = weight.scorer(segment);
            if (scorer == null) {
                continue;
            }
            SortedDocValues places = DocValues.getSorted(segment.reader(), Documents.PLACE);
            Bits live = segment.reader().getLiveDocs();
            DocIdSetIterator matches = scorer.iterator();
            for (int doc = matches.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = matches.nextDoc()) {
                if ((live == null || live.get(doc)) && places.advanceExact(doc)) {
                    best.merge(
                            places.lookupOrd(places.ordValue()).utf8ToString(),
                            new ScoreDoc(segment.docBase + doc, scorer.score()),
                            (earlier, later) -> later.score > earlier.score ? later : earlier);
                }
            }
        }
        return best.entrySet().stream()
                .filter(place -> wanted.test(place.getKey()))
                .sorted(Comparator.<Map.Entry<String, ScoreDoc>>comparingDouble(place -> -place.getValue().score)
                        .thenComparing(Map.Entry::getKey))
                .limit(limit)
                .toList();
    }
}
