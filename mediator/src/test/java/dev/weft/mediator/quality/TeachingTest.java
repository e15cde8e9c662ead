package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Review;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeachingTest extends FreshLake {
    private static final List<String> TOWNS = List.of("Bergen", "Tromso", "Stavanger", "Drammen");

    private void answer(int row, String column, @Nullable String value) {
        lake.weft.correct("lake.t", "" + row, column, value, new Cancellation()).close();
    }

    @Test
    void aRepairedCellIsAskedAboutAsItIsStoredAndCanBeAnswered(@TempDir Path sheets) throws IOException {
        lake.write(
                "t",
                "id,town,size",
                200,
                i -> i + "," + (i == 8 ? "Bxrgen" : i % 2 == 0 ? "Bergen" : "Stavanger") + ","
                        + (i == 9 ? "big" : i % 20));
        String query = "SELECT town, sum(size) FROM lake.t GROUP BY town WITH CLEANING CONFIDENCE 0.6";
        assertThat(lake.sql(query)).hasSize(2);

        List<List<Object>> questions =
                lake.weft.reviewAsk(query, 100, new Cancellation()).toList();
        assertThat(questions)
                .extracting(row -> row.subList(1, 5))
                .contains(List.of("8", "town", "Bxrgen", "Bergen"), Arrays.asList("9", "size", "big", null));
        assertThat(questions.toString()).contains("the query already uses the suggestion");
        Path sheet = Files.writeString(
                sheets.resolve("answers.csv"),
                questions.stream()
                        .map(row -> row.get(row.size() - 1) + "," + (row.get(2).equals("town") ? "Bergen" : "9"))
                        .collect(Collectors.joining("\n", "question,answer\n", "\n")));
        lake.weft.reviewAnswer(sheet, new Cancellation()).close();
        assertThat(lake.sql("SELECT town FROM lake.t WHERE id = 8")).containsExactly(List.of("Bergen"));
    }

    @Test
    void lostCharactersAreRestoredSurelyOnlyWhereOneValueFits() {
        lake.write("t", "id,town,share", 300, i -> {
            String town = TOWNS.get(i % 4);
            String share = List.of("97%", "57%", "88%", "97%", "61%").get(i % 5);
            return i + "," + (i <= 3 ? town.charAt(0) + "x" + town.substring(2) : town) + ","
                    + (i == 10 ? "x7%" : i == 12 ? "x8%" : share);
        });
        for (int row = 1; row <= 3; row++) {
            answer(row, "town", TOWNS.get(row));
        }
        assertThat(lake.sql("SELECT share FROM lake.t WHERE id IN (10, 12) ORDER BY id WITH CLEANING CONFIDENCE 0.8"))
                .containsExactly(List.of("x7%"), List.of("88%"));
    }

    @Test
    void theMajorityCanBeTheWrongOne() {
        lake.write("t", "id,weight", 200, i -> i + "," + (10 + i % 50) + " kg");
        assertThat(lake.suspects("t")).isEmpty();
        assertThat(lake.weft.reviewAsk("lake.t", 3, new Cancellation()).notes())
                .singleElement()
                .asString()
                .contains("only spot checks");

        for (int row = 1; row <= 3; row++) {
            answer(row, "weight", "" + (10 + row));
        }

        assertThat(lake.suspects("t")).hasSize(197).contains("9 weight=19 kg -> 19");
        assertThat(lake.sql("SELECT weight FROM lake.t WHERE id = 9 WITH CLEANING"))
                .containsExactly(List.of("19"));
    }

    @Test
    void oneOddAnswerLeavesEachCleanColumnAlone() {
        lake.write(
                "t",
                "id,zip,town,weight,status,amount",
                240,
                i -> String.join(
                        ",",
                        "" + i,
                        "" + (5000 + i % 12),
                        TOWNS.get(i % 4),
                        (10 + i % 47) + " kg",
                        i % 7 < 2 ? "open" : "closed",
                        "" + (100 + i * 37 % 211)));
        answer(1, "town", "Drammen");
        answer(2, "weight", "12");
        answer(7, "status", "closed");
        answer(4, "amount", null);

        assertThat(lake.suspects("t")).isEmpty();
        assertThat(lake.sql("SELECT * FROM lake.t ORDER BY id WITH CLEANING"))
                .isEqualTo(lake.sql("SELECT * FROM lake.t ORDER BY id"));
        assertThat(lake.number("SELECT avg(CLEANLINESS(*)) FROM lake.t")).isGreaterThan(0.97);
    }

    @Test
    void confirmationsLowerFalseAlarmsOfTheirKind() {
        lake.write("t", "id,amount", 400, i -> i + "," + (i % 50 == 0 ? 900_000 + i : 100 + i * 37 % 211));
        assertThat(lake.suspects("t")).hasSize(8);

        for (int row = 50; row <= 150; row += 50) {
            answer(row, "amount", "" + (900_000 + row));
        }

        assertThat(lake.suspects("t")).isEmpty();
    }

    @Test
    void learnsByHowMuchOutliersAreOff() {
        lake.write("t", "id,amount", 400, i -> i + "," + (100 + i * 37 % 211) * (i % 50 == 0 ? 1000 : 1));
        answer(50, "amount", "262");
        answer(100, "amount", "213");

        assertThat(lake.suspects("t")).hasSize(6).contains("150 amount=164000 -> 164");
    }

    @Test
    void learnsThatAPartBelongsInAnotherColumn() {
        List<String> codes = List.of("NO", "SE", "DK", "FI", "IS", "EE", "LV");
        lake.write(
                "t",
                "id,town,country",
                210,
                i -> i + "," + TOWNS.get(i % 4)
                        + (i % 10 == 0 ? " " + codes.get(i % 7) + "," : "," + codes.get(i % 7)));
        for (int row = 10; row <= 30; row += 10) {
            answer(row, "town", TOWNS.get(row % 4));
            answer(row, "country", codes.get(row % 7));
        }

        assertThat(lake.sql("SELECT town, country FROM lake.t WHERE id = 40 WITH CLEANING CONFIDENCE 0.8"))
                .containsExactly(List.of("Bergen", "EE"));
    }

    @Test
    void aReviewFindsErrorsThatNothingDoubts() {
        lake.write("t", "id,town,weight", 200, i -> i + "," + TOWNS.get(i % 4) + "," + (10 + i % 49) + " kg");
        try (Review review = lake.weft.review("lake.t", 6, new Cancellation())) {
            for (int asked = 0; asked < 6; asked++) {
                String value = review.next(Duration.ofMinutes(1)).orElseThrow().value();
                review.answer(String.valueOf(value).replace(" kg", ""));
            }
        }

        assertThat(lake.suspects("t")).hasSizeGreaterThan(190).allMatch(suspect -> suspect.contains("weight"));
    }

    @Test
    void learnsWhichSourceIsRightAgainstAMajority() {
        // Of five feeds, the first three copy a list that is stale for every other item.
        lake.write("t", "id,feed,item,price", 300, i -> {
            int item = (i - 1) / 5;
            int feed = (i - 1) % 5;
            return i + ",feed" + feed + ",item" + item + "," + (100 + 10 * item + (feed < 3 && item % 2 == 0 ? 5 : 0));
        });
        for (int item = 0; item < 16; item += 2) {
            answer(5 * item + 1, "price", "" + (100 + 10 * item));
        }

        assertThat(lake.suspects("t"))
                .contains("2 price=105 -> 100", "201 price=505 -> 500")
                .allMatch(suspect -> suspect.matches("\\d+ price=\\d+5 -> \\d+0"));
    }
}
