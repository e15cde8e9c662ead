package dev.weft.benchmarks.keys;

import dev.weft.benchmarks.keys.data.Database;
import dev.weft.benchmarks.keys.data.SyntheticSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Trains the model that Weft ships: {@code Training FOLDER FILE}. It learns from made-up schemas and from the databases
 * in the folder, which is laid out as {@link Database#readAll} says.
 */
public final class Training {
    private static final int SCHEMAS = 200;

    private Training() {}

    public static void main(String[] args) throws IOException {
        List<Labelled> examples = synthetic();
        List<Database> databases = Database.readAll(Path.of(args[0]));
        for (Database database : databases) {
            examples.addAll(examples(database));
        }
        write(examples, Path.of(args[1]));
    }

    static void write(List<Labelled> examples, Path file) throws IOException {
        String header = String.format(
                Locale.ROOT,
                """
                # The log-odds that an inclusion is a foreign key: the sum of each weight times the features beside it.
                # Written by `scripts/benchmark train-foreign-keys` from %,d inclusions, of which %,d are foreign keys.
                """,
                examples.size(),
                examples.stream().filter(Labelled::isKey).count());
        Files.writeString(file, header + Learner.logistic(examples).toText());
    }

    static List<Labelled> synthetic() throws IOException {
        List<Labelled> examples = new ArrayList<>();
        for (int seed = 0; seed < SCHEMAS; seed++) {
            examples.addAll(examples(SyntheticSchema.of(seed)));
        }
        return examples;
    }

    static List<Labelled> examples(Database database) throws IOException {
        try (Profiled profiled = new Profiled(database)) {
            return profiled.examples();
        }
    }
}
