package dev.weft.cleaning.entity.job;

import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.entity.compare.Tables;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two tables of made-up people. The first hundred of each are the same, in order, with a slip in each value. */
final class People {
    static final int EACH = 150;
    static final int SHARED = 100;
    static final Corpus CORPUS = generate();

    private People() {}

    static Corpus.Input input(List<String[]> rows) {
        return new Corpus.Input(
                Stream.of("name", "street", "town")
                        .map(name -> new Corpus.Column(name, DataType.TEXT, Optional.empty()))
                        .toList(),
                rows);
    }

    static Label answer(int left, int right) {
        return new Label(left, right, left < SHARED && right == left + EACH);
    }

    /** True answers to a job's questions. */
    static List<Label> answers(MatchJob job, int batches) {
        List<Label> labels = new ArrayList<>();
        for (int batch = 0; batch < batches; batch++) {
            job.questions(labels, 20, PairList.EMPTY).forEach(asked -> labels.add(answer(asked.left(), asked.right())));
        }
        return labels;
    }

    private static Corpus generate() {
        Random random = new Random(1);
        List<String> words =
                Stream.generate(() -> Tables.word(random, 7, 25)).limit(300).toList();
        List<String[]> all = Stream.generate(() -> Stream.of(300, 60, 8)
                        .map(among -> words.get(random.nextInt(among)) + " " + words.get(random.nextInt(among)))
                        .toArray(String[]::new))
                .limit(2 * EACH)
                .toList();
        List<String[]> right = IntStream.range(0, EACH)
                .mapToObj(row -> row < SHARED ? mistyped(all.get(row), random) : all.get(EACH + row))
                .toList();
        return new Corpus(List.of(input(all.subList(0, EACH)), input(right)));
    }

    private static String[] mistyped(String[] row, Random random) {
        return Stream.of(row)
                .map(value -> new StringBuilder(value)
                        .deleteCharAt(random.nextInt(value.length()))
                        .toString())
                .toArray(String[]::new);
    }
}
