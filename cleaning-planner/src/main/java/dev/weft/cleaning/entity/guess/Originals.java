package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Corpus;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The first of each run of identical records. Statistics count only these, so that copies cannot sway them. */
final class Originals {
    private final int[] firsts;

    Originals(Corpus corpus) {
        firsts = new int[corpus.size()];
        for (int input = 0; input < corpus.inputs().size(); input++) {
            var rows = corpus.inputs().get(input).rows();
            for (int row = 0, record = corpus.first(input); row < rows.size(); row++, record++) {
                firsts[record] =
                        row > 0 && Arrays.equals(rows.get(row), rows.get(row - 1)) ? firsts[record - 1] : record;
            }
        }
    }

    int of(int record) {
        return firsts[record];
    }

    boolean has(int record) {
        return firsts[record] == record;
    }

    IntStream all() {
        return IntStream.range(0, firsts.length).filter(this::has);
    }
}
