package dev.weft.benchmarks.lake;

import static dev.weft.benchmarks.lake.Vocabulary.pick;
import static dev.weft.benchmarks.lake.Vocabulary.properNoun;
import static dev.weft.benchmarks.lake.Vocabulary.skewed;
import static dev.weft.benchmarks.lake.Vocabulary.word;
import static dev.weft.benchmarks.lake.Vocabulary.words;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A column of the lake: its name, and its value for each row number. */
record LakeColumn(String name, IntFunction<String> value) {
    private static final List<String> AMOUNTS = words("price cost weight balance rate fee volume length margin");
    private static final List<String> COUNTS = words("quantity units attempts days level capacity score seats");
    private static final List<String> DATES = words("created updated due opened closed started checked");
    private static final List<String> CATEGORIES = words("category kind region channel grade team colour brand");
    private static final List<String> PEOPLE = words("owner contact manager author reviewer");
    private static final List<String> TEXTS = words("notes description title remark summary");

    /** A column that refers to nothing. One in four lacks some values. */
    static LakeColumn any(Random random) {
        LakeColumn full = filled(random);
        return random.nextInt(4) > 0
                ? full
                : new LakeColumn(full.name, row -> random.nextInt(12) == 0 ? "" : full.value.apply(row));
    }

    private static LakeColumn filled(Random random) {
        String quality = random.nextBoolean() ? pick(Vocabulary.QUALITIES, random) + "_" : "";
        int scale = 10 << random.nextInt(12);
        int first = random.nextInt(50_000);
        return switch (random.nextInt(12)) {
            case 0, 1 ->
                new LakeColumn(quality + pick(AMOUNTS, random), row -> {
                    long cents = Math.round(scale * 20 * Math.exp(random.nextGaussian() / 2));
                    return BigDecimal.valueOf(cents, 2).toPlainString();
                });
            case 2, 3 -> new LakeColumn(quality + pick(COUNTS, random), row -> String.valueOf(skewed(scale, random)));
            case 4, 5 -> {
                LocalDate start = LocalDate.of(2012, 1, 1).plusDays(first % 3000);
                yield new LakeColumn(
                        pick(DATES, random) + "_on",
                        row -> start.plusDays(random.nextInt(1500)).toString());
            }
            case 6, 7 -> {
                int kinds = 3 + random.nextInt(30);
                yield new LakeColumn(quality + pick(CATEGORIES, random), row -> word(first + skewed(kinds, random)));
            }
            case 8 -> new LakeColumn("city", row -> properNoun(4000 + skewed(800, random)));
            case 9 ->
                random.nextInt(3) > 0
                        ? new LakeColumn(
                                pick(PEOPLE, random),
                                row -> properNoun(skewed(2000, random)) + " "
                                        + properNoun(9000 + random.nextInt(20_000)))
                        : new LakeColumn(
                                pick(PEOPLE, random) + "_email",
                                row -> word(skewed(2000, random)) + "." + word(9000 + random.nextInt(20_000))
                                        + "@example.com");
            case 10 ->
                new LakeColumn(
                        pick(TEXTS, random),
                        row -> Stream.generate(() -> word(skewed(100_000, random)))
                                .limit(2L + random.nextInt(6))
                                .collect(Collectors.joining(" ")));
            default -> new LakeColumn("is_" + word(first % 40), row -> String.valueOf(random.nextInt(3) == 0));
        };
    }
}
