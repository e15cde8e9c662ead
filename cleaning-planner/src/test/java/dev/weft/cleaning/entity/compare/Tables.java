package dev.weft.cleaning.entity.compare;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Progress;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Small inputs of text, written as lines with a bar between values. */
public final class Tables {
    public static final Work WORK = new Work(Progress.NONE, new Cancellation());

    private Tables() {}

    public static Corpus.Input of(String header, List<String> lines) {
        return new Corpus.Input(
                Arrays.stream(header.split("\\|"))
                        .map(name -> new Corpus.Column(name, DataType.TEXT, Optional.empty()))
                        .toList(),
                lines.stream()
                        .map(line -> Arrays.stream(line.split("\\|", -1))
                                .map(value -> value.isEmpty() ? null : value)
                                .toArray(String[]::new))
                        .toList());
    }

    public static Corpus.Input of(String header, String... lines) {
        return of(header, List.of(lines));
    }

    public static PairList allPairs(Corpus corpus) {
        return PairList.of(IntStream.range(0, corpus.inputs().get(0).rows().size())
                .boxed()
                .flatMapToLong(left -> IntStream.range(corpus.links() ? corpus.first(1) : left + 1, corpus.size())
                        .mapToLong(right -> PairList.pack(left, right))));
    }

    public static String word(Random random, int length, int letters) {
        return random.ints(length, 'a', 'a' + letters)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
