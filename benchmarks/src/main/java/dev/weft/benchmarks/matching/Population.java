package dev.weft.benchmarks.matching;

import dev.weft.benchmarks.MadeUpWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Two tables of made-up people, half of whom are in both. Names, streets and towns come from lists of a fixed length, some
 * far more often than others, so larger tables have more namesakes. One person in five shares a home with another.
 */
final class Population {
    private static final int GIVEN = 0;
    private static final int STREET = 2;
    private static final int POSTCODE = 4;
    private static final int BORN = 5;

    private final Random random = new Random(1);
    private final List<String> givenNames = words(2_000);
    private final List<String> familyNames = words(50_000);
    private final List<String> streets = words(10_000);
    private final List<String> towns = words(2_000);

    private Population() {}

    static int inBoth(int rows) {
        return rows / 2;
    }

    /** Writes left.csv and right.csv. The two records of one person have the same id. */
    static void write(Path folder, int rows) throws IOException {
        Population population = new Population();
        List<String> left = new ArrayList<>();
        List<String> right = new ArrayList<>();
        List<String[]> people = population.people(2 * rows - inBoth(rows));
        for (int id = 0; id < people.size(); id++) {
            if (id < rows) {
                left.add(id + "," + String.join(",", people.get(id)));
            }
            if (id < inBoth(rows) || id >= rows) {
                right.add(id + "," + String.join(",", population.retyped(people.get(id))));
            }
        }
        Files.writeString(
                folder.resolve("left.csv"), "id,given,family,street,town,postcode,born\n" + String.join("\n", left));
        Files.writeString(
                folder.resolve("right.csv"),
                "id,first_name,surname,address,city,zip,birth_date\n" + String.join("\n", right));
    }

    private List<String[]> people(int count) {
        List<String[]> people = new ArrayList<>();
        for (int at = 0; at < count; at++) {
            String[] person = at % 10 == 1 ? people.get(at - 1).clone() : household();
            person[GIVEN] = givenNames.get(skewed(givenNames.size()));
            person[BORN] =
                    LocalDate.of(1940, 1, 1).plusDays(random.nextInt(25_000)).toString();
            people.add(person);
        }
        Collections.shuffle(people, random);
        return people;
    }

    private String[] household() {
        int town = skewed(towns.size());
        return new String[] {
            "",
            familyNames.get(skewed(familyNames.size())),
            (1 + skewed(200)) + " " + streets.get(skewed(streets.size()))
                    + (random.nextBoolean() ? " Road" : " Street"),
            towns.get(town),
            String.valueOf(10_000 + 10 * town + random.nextInt(10)),
            ""
        };
    }

    /** One value in ten is lost, and one name in five has a slip. One person in ten has moved. */
    private String[] retyped(String[] person) {
        String[] copy = person.clone();
        if (random.nextInt(10) == 0) {
            System.arraycopy(household(), STREET, copy, STREET, BORN - STREET);
        }
        for (int column = 0; column < copy.length; column++) {
            if (random.nextInt(10) == 0) {
                copy[column] = "";
            } else if (column < POSTCODE && random.nextInt(5) == 0) {
                copy[column] = MadeUpWords.mistyped(copy[column], random);
            }
        }
        return copy;
    }

    private int skewed(int bound) {
        return (int) (bound * Math.pow(random.nextDouble(), 2));
    }

    private List<String> words(int count) {
        return Stream.generate(() -> MadeUpWords.word(random)).limit(count).toList();
    }
}
