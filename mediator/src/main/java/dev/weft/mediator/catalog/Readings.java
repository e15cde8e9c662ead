package dev.weft.mediator.catalog;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.layer.Layered;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Tables as one job reads them: with the user's corrections over them, unless it reads raw. Safe for many threads. */
public final class Readings {
    private static final int MOST_NAMED = 3;

    private final Catalog catalog;
    private final boolean isRaw;
    private final Map<TableName, Corrections> corrections = new ConcurrentHashMap<>();
    private final Set<TableName> layered = new ConcurrentSkipListSet<>();

    private final Set<String> remarks = new ConcurrentSkipListSet<>();

    private Readings(Catalog catalog, boolean isRaw) {
        this.isRaw = isRaw;
        this.catalog = catalog;
    }

    public static Readings corrected(Catalog catalog) {
        return new Readings(catalog, false);
    }

    public static Readings raw(Catalog catalog) {
        return new Readings(catalog, true);
    }

    public boolean isRaw() {
        return isRaw;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** A table's answers, held against its source when the job first asks. */
    public Corrections corrections(TableName table, Supplier<? extends PlanRunner> runners) {
        if (answers(table).isEmpty()) {
            return Corrections.none(catalog.schema(table));
        }
        try (PlanRunner runner = runners.get()) {
            return corrections(table, runner);
        }
    }

    public Corrections corrections(TableName table, PlanRunner runner) {
        if (answers(table).isEmpty()) {
            return Corrections.none(catalog.schema(table));
        }
        Corrections known = corrections.get(table);
        if (known == null) {
            Corrections found = Corrections.of(
                    runner,
                    catalog.schema(table),
                    stored(table, runner),
                    answers(table),
                    catalog.source(table.source()).declaresTypes());
            known = Objects.requireNonNullElse(corrections.putIfAbsent(table, found), found);
        }
        return known;
    }

    /** A table's columns as its corrections leave them. A runner is made only if it has any. */
    public TableSchema schema(TableName table, Supplier<? extends PlanRunner> runners) {
        return corrections(table, runners).schema();
    }

    /** A table's rows under its corrections, and then under further layers. */
    public RelNode scan(TableName table, PlanRunner runner, List<Layer> further) {
        if (!further.isEmpty() && !isRaw) {
            layered.add(table);
        }
        return Layered.over(runner, stored(table, runner), corrections(table, runner), further);
    }

    private List<SavedAnswer> answers(TableName table) {
        return isRaw ? List.of() : catalog.answers(table);
    }

    private RelNode stored(TableName table, PlanRunner runner) {
        return new SourceTable(catalog.source(table.source()), catalog.schema(table))
                .scan(runner.builder().getCluster());
    }

    /** Adds a sentence to the {@link #notes}. */
    public void note(String remark) {
        remarks.add(remark);
    }

    /** How many corrections and rules are in force on the tables read so far, and which are held back. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(remarks);
        new TreeMap<>(corrections).forEach((table, own) -> {
            int applied = own.applied().size();
            if (applied > 0) {
                notes.add(applied + (applied == 1 ? " correction is" : " corrections are") + " in force on " + table
                        + ".");
            }
            List<Corrections.HeldBack> stale = own.heldBack().stream()
                    .filter(it -> it.answer().isCorrection())
                    .toList();
            stale.stream()
                    .limit(MOST_NAMED)
                    .forEach(it -> notes.add(
                            "The correction of " + table + "." + it.answer().column() + " in row "
                                    + it.answer().row() + " is stale and not applied, since " + it.why() + "."));
            if (stale.size() > MOST_NAMED) {
                notes.add(stale.size() + " corrections are stale in all. `weft corrections " + table + "` lists them.");
            }
        });
        for (TableName table : layered) {
            int rules = catalog.rules(table).size();
            if (rules > 0) {
                notes.add(rules + (rules == 1 ? " rule is" : " rules are") + " in force on " + table + ".");
            }
        }
        return notes;
    }
}
