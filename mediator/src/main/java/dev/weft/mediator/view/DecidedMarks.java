package dev.weft.mediator.view;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.sql.Input;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Digest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The {@link InputMarks} of what the user decided. They go by content and not by step, and they ask no source. What was saved
 * for a table in another case counts too, since the table may have been respelt.
 */
record DecidedMarks(InForce inForce, Config config) {
    /** Nothing for an input that the user does not decide. */
    Optional<String> of(Input input) {
        return Optional.ofNullable(
                        switch (input.kind()) {
                            case DEFINITION -> inForce.named(input.name()).map(it -> List.of(it, isHidden(it)));
                            case CORRECTIONS -> answers(input.requireTable(), CellAnswer::isCorrection);
                            case ANSWERS -> answers(input.requireTable(), any -> true);
                            case RULES -> rules(input.requireTable());
                            case LABELS -> inForce.labels().of(input.name());
                            case SELECTION -> selection(input.name());
                            default -> null;
                        })
                .map(Digest::of);
    }

    /** Whether all that a view was built from is still so decided. */
    boolean allow(Basis basis) {
        return basis.marked().stream()
                .allMatch(it -> of(it.input()).map(it.mark()::equals).orElse(true));
    }

    /** Whether a build may hold tables or columns that have been hidden since. */
    boolean conceal(Basis basis) {
        return basis.of(Input.Kind.SELECTION).anyMatch(it -> !of(it.input()).equals(Optional.of(it.mark())));
    }

    private List<?> selection(String source) {
        return config.sources().stream()
                .filter(entry -> entry.name().equals(source))
                .map(entry -> List.of(entry.include(), entry.exclude()))
                .toList();
    }

    /** A source of the same name hides a declaration's parts. */
    private boolean isHidden(Definition definition) {
        return definition.kind() != Definition.Kind.VIEW
                && config.sources().stream().anyMatch(source -> source.name().equalsIgnoreCase(definition.name()));
    }

    private List<String> rules(TableName table) {
        return inForce.definitions().stream()
                .filter(rule -> rule.table().filter(table::equalsIgnoreCase).isPresent())
                .map(Definition::name)
                .toList();
    }

    /** Each value follows its length, so that none can be taken for another, nor a missing one for the word "null". */
    private String answers(TableName table, Predicate<CellAnswer> counts) {
        StringBuilder all = new StringBuilder();
        List<SavedAnswer> answers = inForce.answers().byTable().keySet().stream()
                .filter(table::equalsIgnoreCase)
                .sorted()
                .flatMap(saved -> inForce.answers().of(saved).stream())
                .toList();
        for (SavedAnswer answer : answers) {
            CellAnswer cell = answer.cell();
            if (counts.test(cell)) {
                all.append(answer.key());
                for (String part : Arrays.asList(cell.row(), cell.column(), cell.was(), cell.value())) {
                    all.append(part == null ? "-" : part.length() + ":" + part);
                }
            }
        }
        return all.toString();
    }
}
