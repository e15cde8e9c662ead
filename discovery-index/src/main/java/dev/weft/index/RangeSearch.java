package dev.weft.index;

import dev.weft.index.Range.Scale;
import dev.weft.index.Range.Stretch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.DoubleRange;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.IndexSearcher;

/** Retrieves the columns that may have values in a range, and tells how well each fits it. */
final class RangeSearch {
    /** The part of the fit that a column earns by reaching over all of the range, and not only lying in it. */
    private static final double REACH = 0.4;

    private final Numbering places;
    private final StoredFields stored;
    private final BitSet found = new BitSet();
    private final BitSet exact = new BitSet();
    private final double[] shares;
    private final double[] reaches;

    RangeSearch(IndexSearcher searcher, Numbering places, BitSet shown, Range range) throws IOException {
        this.places = places;
        this.stored = searcher.storedFields();
        this.shares = new double[places.count()];
        this.reaches = new double[places.count()];
        for (Map.Entry<Scale, Stretch> reading : range.readings().entrySet()) {
            Stretch stretch = reading.getValue();
            List<Integer> documents = new ArrayList<>();
            new AllMatches(searcher, places)
                    .ofQuery(
                            DoubleRange.newIntersectsQuery(
                                    Documents.extentOn(reading.getKey()),
                                    new double[] {stretch.from()},
                                    new double[] {stretch.to()}),
                            document -> shown.get(places.ofDocument(document)),
                            documents::add);
            BinaryDocValues spreads = MultiDocValues.getBinaryValues(searcher.getIndexReader(), Documents.SPREAD);
            for (int document : documents) {
                if (spreads.advanceExact(document)) {
                    measure(places.ofDocument(document), Spread.fromBytes(spreads.binaryValue()), stretch);
                }
            }
        }
    }

    private void measure(int place, Spread spread, Stretch stretch) {
        shares[place] = spread.share(stretch);
        reaches[place] = spread.reach(stretch);
        found.set(place, shares[place] > 0);
        exact.set(place, spread.isExactFor(stretch));
    }

    BitSet columns() {
        return found;
    }

    /** From 0 to 1, where all values lie in the range and reach from its one end to the other. */
    double fit(int place) {
        return shares[place] * (1 - REACH + REACH * reaches[place]);
    }

    String why(int place) throws IOException {
        long percent = Math.round(100 * shares[place]);
        String share;
        if (shares[place] == 1) {
            share = "all values";
        } else if (percent == 0) {
            share = exact.get(place) ? "under 1% of values" : "few values, if any,";
        } else {
            share = (exact.get(place) ? "" : "about ") + Math.min(99, percent) + "% of values";
        }
        return share + " in the range; "
                + stored.document(places.nameDocument(place)).get(Documents.EXTENT);
    }
}
