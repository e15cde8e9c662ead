package dev.weft.mediator.fit;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.profile.ProfileRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what of the user's work still fits the sources: as rows on demand, and in sentences after a profile. */
public record FitReports(Jobs jobs, Cancellation cancellation) {
    private static final int MOST_NAMED = 5;
    private static final List<Field> FIELDS = Field.texts("kind", "name", "state", "why");

    /** What no longer fits comes first. */
    public Answer rows(Optional<String> table) {
        try (Job job = jobs.start(cancellation)) {
            FitCheck check = new FitCheck(job);
            List<Fit> fits =
                    table.map(typed -> check.of(resolve(job, check, typed))).orElseGet(check::all);
            List<List<@Nullable Object>> rows = fits.stream()
                    .sorted(Comparator.comparing(Fit::state))
                    .map(fit -> Arrays.<@Nullable Object>asList(
                            fit.kind(), fit.name(), fit.state().name().toLowerCase(Locale.ROOT), fit.why()))
                    .toList();
            return new Answer(
                    Rows.of(FIELDS, rows),
                    List.of(fits.isEmpty() ? "Nothing is decided or defined here yet." : summary(fits)));
        }
    }

    /** A table that is gone can be asked about too. */
    private static TableName resolve(Job job, FitCheck check, String typed) {
        return check.savedTables().stream()
                .filter(saved -> saved.toString().equals(typed))
                .findFirst()
                .orElseGet(() -> job.catalog().resolveTable(typed));
    }

    /** Of the tables that a profile run found changed, and those that their sources have lost. */
    public List<String> sentences(ProfileRun.Changes changes) {
        try (Job job = jobs.start(cancellation)) {
            FitCheck check = new FitCheck(job);
            Set<TableName> tables = new TreeSet<>(changes.tables());
            check.savedTables().stream().filter(changes::hasLost).forEach(tables::add);
            List<String> sentences = new ArrayList<>();
            int whollyKept = 0;
            for (TableName table : tables) {
                List<Fit> fits = check.of(table);
                boolean isKept = fits.stream().allMatch(fit -> fit.state() == Fit.State.KEPT);
                if (fits.isEmpty() || (isKept && ++whollyKept > MOST_NAMED)) {
                    continue;
                }
                List<Fit> unfit = fits.stream()
                        .filter(fit -> fit.state() == Fit.State.STALE)
                        .toList();
                sentences.add(table + ": " + summary(fits));
                unfit.stream()
                        .limit(MOST_NAMED)
                        .forEach(
                                fit -> sentences.add("Stale: the " + fit.kind() + " " + fit.name() + ". " + fit.why()));
                if (unfit.size() > MOST_NAMED) {
                    sentences.add("`weft check " + table + "` lists the rest.");
                }
            }
            if (whollyKept > MOST_NAMED) {
                sentences.add("All is kept on " + Plurals.count(whollyKept - MOST_NAMED, "more table") + ".");
            }
            return sentences;
        }
    }

    private static String summary(List<Fit> fits) {
        return Stream.of(
                        tally("Kept", Fit.State.KEPT, fits),
                        tally("No longer fitting", Fit.State.STALE, fits),
                        tally("Not checked", Fit.State.UNCHECKED, fits))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" "));
    }

    private static Optional<String> tally(String heading, Fit.State state, List<Fit> fits) {
        Map<String, Long> counts = fits.stream()
                .filter(fit -> fit.state() == state)
                .collect(Collectors.groupingBy(Fit::kind, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(it -> Plurals.count(it.getValue(), it.getKey()))
                .reduce((one, other) -> one + ", " + other)
                .map(list -> heading + ": " + list + ".");
    }
}
