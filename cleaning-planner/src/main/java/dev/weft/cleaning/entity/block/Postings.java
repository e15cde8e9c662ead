package dev.weft.cleaning.entity.block;

/** An inverted index: for each token, the records of a range that have it. Tokens that too many have are left out. */
final class Postings {
    private final int[] starts;
    private final int[] records;

    Postings(Vectors vectors, int from, int to, int longest) {
        starts = new int[vectors.tokens() + 1];
        int[] left = new int[vectors.tokens()];
        for (int record = from; record < to; record++) {
            for (int entry : vectors.of(record)) {
                left[Vectors.token(entry)]++;
            }
        }
        for (int token = 0; token < left.length; token++) {
            left[token] = left[token] > longest ? 0 : left[token];
            starts[token + 1] = starts[token] + left[token];
        }
        records = new int[starts[left.length]];
        for (int record = from; record < to; record++) {
            for (int entry : vectors.of(record)) {
                int token = Vectors.token(entry);
                if (left[token] > 0) {
                    records[starts[token + 1] - left[token]--] = record;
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
