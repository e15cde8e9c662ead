package dev.weft.benchmarks.cleaning;

import dev.weft.benchmarks.MadeUpWords;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Generated people, some of them more than once, and the statements that make one row of each. */
public final class RepeatedPeople {
    /** Three passes over the table {@code f.people}. */
    public static final String MATCH = """
            CREATE MATCH same ON f.people KEY (id)
              SIMILARITY 0.3 * jaro_winkler(a.given, b.given) + 0.4 * jaro_winkler(a.family, b.family)
                + 0.3 * jaro_winkler(a.street, b.street) THRESHOLD 0.92
              BLOCK BY (zip) SORT BY (family, given) WINDOW 5 SORT BY (street) WINDOW 5""";

    /** Gives the table {@code people}. */
    public static final String FUSION = "CREATE FUSION people ON same RESOLVE * USING MOST_FREQUENT, LONGEST";

    private static final int ROWS_A_ZIP = 10;

    private record Person(int entity, String given, String family, String street, int zip) {}

    private RepeatedPeople() {}

    /** One row in five repeats the one before it with slips, and then all are shuffled. Returns each row's person. */
    public static int[] write(Path file, int rows) throws IOException {
        Random random = new Random(1);
        List<Person> people = new ArrayList<>();
        Person last = person(0, rows, random);
        for (int row = 0; row < rows; row++) {
            boolean repeats = row > 0 && random.nextInt(5) == 0;
            last = repeats ? last : person(row, rows, random);
            people.add(repeats ? slipped(last, rows, random) : last);
        }
        Collections.shuffle(people, random);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("id,given,family,street,zip\n");
            for (int row = 0; row < rows; row++) {
                Person it = people.get(row);
                out.write(row + "," + it.given() + "," + it.family() + "," + it.street() + "," + it.zip() + "\n");
            }
        }
        return people.stream().mapToInt(Person::entity).toArray();
    }

    private static Person person(int entity, int rows, Random random) {
        String street = MadeUpWords.word(random) + " " + (1 + random.nextInt(200));
        return new Person(entity, MadeUpWords.word(random), MadeUpWords.word(random), street, zip(rows, random));
    }

    private static Person slipped(Person person, int rows, Random random) {
        UnaryOperator<String> typed = text -> random.nextInt(3) == 0 ? MadeUpWords.mistyped(text, random) : text;
        return new Person(
                person.entity(),
                typed.apply(person.given()),
                typed.apply(person.family()),
                random.nextInt(10) == 0 ? "" : typed.apply(person.street()),
                random.nextInt(4) == 0 ? zip(rows, random) : person.zip());
    }

    private static int zip(int rows, Random random) {
        return 100_000 + random.nextInt(Math.max(1, rows / ROWS_A_ZIP));
    }
}
