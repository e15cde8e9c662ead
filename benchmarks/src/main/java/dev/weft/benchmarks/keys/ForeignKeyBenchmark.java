package dev.weft.benchmarks.keys;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.weft.benchmarks.keys.data.Damage;
import dev.weft.benchmarks.keys.data.Database;
import dev.weft.benchmarks.keys.data.Reference;
import dev.weft.linkage.link.model.LinkModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The F1 of discovered foreign keys: {@code ForeignKeyBenchmark FOLDER [LEARNER...]}, with the folder laid out as {@link
 * Database#readAll} says. Each database is searched with a model that was trained without it: clean, and then with
 * some of its referring rows damaged. Every missed and extra link of the last learner is listed.
 */
public final class ForeignKeyBenchmark {
    private static final double DAMAGED = 0.05;

    private ForeignKeyBenchmark() {}

    public static void main(String[] args) throws IOException {
        List<Learner> learners = args.length == 1
                ? List.of(Learner.values())
                : Stream.of(args).skip(1).map(Learner::named).toList();
        List<Database> databases = Database.readAll(Path.of(args[0]));
        List<Labelled> synthetic = Training.synthetic();
        Map<String, List<Labelled>> real = new LinkedHashMap<>();
        for (Database database : databases) {
            real.put(database.name(), Training.examples(database));
        }

        Map<String, List<Double>> scores = new TreeMap<>();
        for (Database database : databases) {
            List<Labelled> examples = new ArrayList<>(synthetic);
            Maps.filterKeys(real, name -> !database.name().equals(name))
                    .values()
                    .forEach(examples::addAll);
            Map<Learner, LinkModel> models = Maps.toMap(learners, learner -> learner.train(examples));
            for (Damage damage : Damage.values()) {
                try (Profiled profiled = new Profiled(damage.apply(database, DAMAGED, new Random(1)))) {
                    models.forEach((learner, model) -> {
                        Set<Reference> found = profiled.foreignKeys(model);
                        scores.computeIfAbsent(learner + " | " + damage, unused -> new ArrayList<>())
                                .add(f1(database.references(), found));
                        if (learner == Iterables.getLast(learners)) {
                            printErrors(database, damage, found);
                        }
                    });
                }
            }
        }
        System.out.println("| learner | damage | " + String.join(" | ", real.keySet()) + " | mean |");
        scores.forEach((row, each) -> System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.3f |%n",
                row,
                each.stream().map(f1 -> String.format(Locale.ROOT, "%.2f", f1)).collect(Collectors.joining(" | ")),
                each.stream().mapToDouble(f1 -> f1).average().orElse(0)));
    }

    private static double f1(Set<Reference> truth, Set<Reference> found) {
        return 2.0 * Sets.intersection(truth, found).size() / (truth.size() + found.size());
    }

    private static void printErrors(Database database, Damage damage, Set<Reference> found) {
        System.out.println(database.name() + ", damage: " + damage);
        Sets.difference(database.references(), found).forEach(key -> System.out.println("  missed " + key));
        Sets.difference(found, database.references()).forEach(key -> System.out.println("  extra  " + key));
    }
}
