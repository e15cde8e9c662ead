package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.compare.Entries;

/** An inverted index: for each token, the records of a span that have it. Tokens that too many have are left out. */
final class Postings {
    private final int[] starts;
    private final int[] records;

    Postings(Vectors vectors, Span span, int longest) {
        int[] unplaced = new int[vectors.tokens()];
        for (int record = span.from(); record < span.to(); record++) {
            for (int entry : vectors.of(record)) {
                unplaced[Entries.term(entry)]++;
            }
        }
        starts = new int[unplaced.length + 1];
        for (int token = 0; token < unplaced.length; token++) {
            unplaced[token] = unplaced[token] > longest ? 0 : unplaced[token];
            starts[token + 1] = starts[token] + unplaced[token];
        }
        records = new int[starts[unplaced.length]];
        for (int record = span.from(); record < span.to(); record++) {
            for (int entry : vectors.of(record)) {
                int token = Entries.term(entry);
                if (unplaced[token] > 0) {
                    records[starts[token + 1] - unplaced[token]--] = record;
                }
            }
        }
    }

    /** Where a token's records start. They end where the next token's start. */
    int start(int token) {
        return starts[token];
    }

    int record(int at) {
        return records[at];
    }
}
