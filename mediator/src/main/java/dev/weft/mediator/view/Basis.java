package dev.weft.mediator.view;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.data.TableName;
import dev.weft.mediator.sql.Input;
import dev.weft.mediator.view.delta.InputChange;
import dev.weft.mediator.view.store.Snapshot;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one build of a view was made from. It is kept with the rows, as JSON.
 *
 * @param step the step of the history that it saw
 * @param marked every input, in the order in which they were met
 */
record Basis(int method, long step, List<Marked> marked, List<Edge> edges) {
    /** Raise this when a query's meaning or a mark's changes, so that older builds are made again. */
    static final int METHOD = 2;

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<Input.Kind> ANSWERED = EnumSet.of(Input.Kind.CORRECTIONS, Input.Kind.ANSWERS);

    /** An input, and its state before it was read. */
    record Marked(Input input, String mark) {}

    /** Nothing for a build of another release. */
    static Optional<Basis> of(Snapshot snapshot) {
        try {
            return Optional.of(JSON.readValue(snapshot.builtFrom(), Basis.class))
                    .filter(basis -> basis.method == METHOD);
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    String json() {
        return JSON.valueToTree(this).toString();
    }

    /** The materialized views whose stored rows were read. */
    List<String> upstream() {
        return of(Input.Kind.STORED).map(it -> it.input.name()).toList();
    }

    Stream<Marked> of(Input.Kind kind) {
        return marked.stream().filter(it -> it.input.kind() == kind);
    }

    /**
     * How each table has changed since an earlier build.
     *
     * @param ruled the tables that have rules, which may read anything else
     */
    Function<TableName, InputChange> changesSince(Basis earlier, Set<TableName> ruled) {
        Set<Marked> same = new HashSet<>(marked);
        same.retainAll(new HashSet<>(earlier.marked));
        List<Input> changed = Stream.concat(marked.stream(), earlier.marked.stream())
                .filter(it -> it.mark.equals(InputMarks.UNKNOWN) || !same.contains(it))
                .map(Marked::input)
                .toList();
        return table -> {
            Set<Input.Kind> own = changed.stream()
                    .filter(input -> table.equals(input.table()))
                    .map(Input::kind)
                    .collect(Collectors.toSet());
            if (!ANSWERED.containsAll(own)
                    || (ruled.stream().anyMatch(table::equalsIgnoreCase) && !changed.isEmpty())) {
                return InputChange.UNKNOWN;
            }
            return own.isEmpty() ? InputChange.NONE : InputChange.CORRECTIONS;
        };
    }
}
