package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The runs of identical records in a corpus. Each is searched as one, so that copies crowd out no other neighbour. */
final class IdenticalRecords {
    private final Corpus corpus;
    private final int[] starts;

    IdenticalRecords(Corpus corpus) {
        this.corpus = corpus;
        starts = IntStream.rangeClosed(0, corpus.size())
                .filter(record -> record == corpus.size() || !corpus.isCopy(record))
                .toArray();
    }

    int runs() {
        return starts.length - 1;
    }

    /** The runs of an input. */
    Span of(int input) {
        int first = corpus.first(input);
        int end = first + corpus.inputs().get(input).rows().size();
        return new Span(Arrays.binarySearch(starts, first), Arrays.binarySearch(starts, end));
    }

    int runOf(int record) {
        int at = Arrays.binarySearch(starts, record);
        return at >= 0 ? at : -at - 2;
    }

    int firstRecord(int run) {
        return starts[run];
    }

    /** Pairs each record of a run with some of another, or the same. With one they can pair off, and two connect them all. */
    void pair(int run, int other, int partners, LongConsumer pairs) {
        int size = starts[other + 1] - starts[other];
        for (int record = starts[run]; record < starts[run + 1]; record++) {
            for (int step = 0; step < Math.min(size, partners); step++) {
                int partner = starts[other] + (record - starts[run] + step) % size;
                if (partner != record) {
                    pairs.accept(PairList.pack(record, partner));
                }
            }
        }
    }
}
