package dev.weft.mediator.suggest;

import static dev.weft.mediator.catalog.SqlNames.identifier;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.wording.FreeName;
import dev.weft.cleaning.scrub.Check;
import dev.weft.cleaning.scrub.Constraint;
import dev.weft.cleaning.scrub.Dependency;
import dev.weft.cleaning.scrub.Rule;
import dev.weft.cleaning.scrub.Unique;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.suggest.ProposedRule.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Tries each proposal as a real rule, drops those that add nothing, and keeps a repair only where it is safe. */
final class Shortlist {
    private static final List<Field> FIELDS = List.of(
            new Field("rank", DataType.BIGINT),
            new Field("kind", DataType.TEXT),
            new Field("changes", DataType.BIGINT),
            new Field("flags", DataType.BIGINT),
            new Field("sql", DataType.TEXT),
            new Field("why", DataType.TEXT));

    /** Of the rules that no row breaks today, and that only guard against later ones. */
    private static final int MOST_GUARDS = 5;

    /** A rule that flags more of the rows is itself wrong. */
    private static final double MOST_FLAGGED = 0.25;

    private final TableEvidence table;
    private final Trials trials;
    private final RepairSafety safety;
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Constraint> inForce = new ArrayList<>();
    private final Set<List<String>> caught = new HashSet<>();

    /** A cell that breaks a rule. It has a new value if the rule changes it. */
    record Violation(
            String row,
            String column,
            @Nullable String value,
            @Nullable String newValue) {
        List<String> cell() {
            return List.of(row, column);
        }
    }

    /** Runs rules without saving them. */
    interface Trials {
        boolean isTaken(String name);

        /** What a new rule would find after those in force, or empty if it cannot run. */
        Optional<List<Violation>> violations(String name, String body);
    }

    Shortlist(TableEvidence table, Trials trials) {
        this.table = table;
        this.trials = trials;
        this.safety = new RepairSafety(table);
    }

    /** Notes a rule in force, which no proposal is to repeat. */
    void beside(Rule rule, List<Violation> violations) {
        rule.demands().forEach(demand -> inForce.add(demand.constraint()));
        violations.forEach(it -> caught.add(it.cell()));
    }

    /** Those that mend rows come first, then those that flag some, then the guards. */
    Rows rows() {
        List<Tried> finding = new ArrayList<>();
        List<Tried> guards = new ArrayList<>();
        for (ProposedRule proposal : Proposals.of(table)) {
            Optional<Tried> tried = isInForce(proposal) ? Optional.empty() : tried(proposal);
            tried.filter(this::findsNewCells).ifPresent(finding::add);
            tried.filter(it -> it.violations().isEmpty() && !isChecked(proposal))
                    .ifPresent(guards::add);
        }
        List<Tried> best = new ArrayList<>(Tried.merged(finding));
        best.sort(Comparator.comparing((Tried it) -> !it.repairs())
                .thenComparing(it -> it.proposal().kind())
                .thenComparing(it -> -it.violations().size()));
        Tried.merged(guards).stream().limit(MOST_GUARDS).forEach(best::add);
        List<List<Object>> rows = new ArrayList<>();
        for (Tried it : best) {
            String name = freeName(it.proposal());
            names.add(name);
            String sql = "CREATE RULE " + identifier(name) + " " + body(it.proposal(), it.repairs());
            rows.add(List.of(
                    rows.size() + 1L, it.proposal().kind().toString(), it.changes(), it.flags(), sql, it.why()));
        }
        return Rows.of(FIELDS, rows);
    }

    /** A rule restates the others if they catch most of its cells. If it does not, its cells count as caught. */
    private boolean findsNewCells(Tried rule) {
        List<List<String>> cells =
                rule.violations().stream().map(Violation::cell).toList();
        return 2 * cells.stream().filter(caught::contains).count() < cells.size() && caught.addAll(cells);
    }

    /** A repair that mends nothing has not shown that it is safe, so it is left out too. */
    private Optional<Tried> tried(ProposedRule proposal) {
        String name = freeName(proposal);
        Optional<List<Violation>> repaired =
                canRepair(proposal) ? trials.violations(name, body(proposal, true)) : Optional.empty();
        List<Violation> changes = repaired.orElse(List.of()).stream()
                .filter(it -> it.newValue() != null)
                .toList();
        boolean isUnsafe = !changes.stream().allMatch(it -> safety.allows(proposal, it));
        return repaired.filter(any -> !isUnsafe)
                .or(() -> trials.violations(name, body(proposal, false)))
                .map(violations -> new Tried(proposal, isUnsafe, violations))
                .filter(rule -> rule.flags() <= MOST_FLAGGED * table.profile().rows());
    }

    private String body(ProposedRule proposal, boolean repairs) {
        return "ON " + SqlNames.table(table.profile().name()) + " " + proposal.constraint()
                + (repairs ? " REPAIR " + proposal.kind().repair().orElseThrow() : "");
    }

    private boolean canRepair(ProposedRule proposal) {
        return proposal.kind() == Kind.DEPENDENCY
                || (proposal.kind().repair().isPresent()
                        && proposal.columns().size() == 1
                        && !proposal.constraint().contains("CAST(")
                        && table.profile()
                                .column(proposal.subject())
                                .orElseThrow()
                                .valueType()
                                .equals(DataType.TEXT));
    }

    /** A dependency in force speaks for its right column, and the reverse of it would undo its repairs. */
    private boolean isInForce(ProposedRule proposal) {
        ImmutableBitSet columns = places(proposal.columns());
        return inForce.stream().anyMatch(constraint -> switch (proposal.kind()) {
            case UNIQUE -> constraint instanceof Unique && constraint.subjects().equals(columns);
            case DEPENDENCY ->
                constraint instanceof Dependency
                        && (constraint.reads().contains(columns)
                                || constraint.subjects().equals(places(List.of(proposal.subject()))));
            default -> false;
        });
    }

    /** What a check in force mends leaves no violation to compare, so it is taken to speak for its column. */
    private boolean isChecked(ProposedRule proposal) {
        return proposal.kind() != Kind.UNIQUE
                && proposal.kind() != Kind.DEPENDENCY
                && inForce.stream()
                        .anyMatch(constraint -> constraint instanceof Check
                                && constraint.subjects().equals(places(proposal.columns())));
    }

    private ImmutableBitSet places(List<String> columns) {
        List<String> all =
                table.profile().columns().stream().map(ColumnProfile::name).toList();
        return ImmutableBitSet.of(columns.stream().map(all::indexOf).toList());
    }

    private String freeName(ProposedRule proposal) {
        String stem = String.join(
                        "_",
                        table.profile().name().table(),
                        proposal.columns().get(0),
                        proposal.kind().suffix())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{Nd}]+", "_");
        return FreeName.of(stem, name -> !trials.isTaken(name) && !names.contains(name));
    }
}
