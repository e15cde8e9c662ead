package dev.weft.mediator.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.error.WeftException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random changes, undos, redos, branches and switches by two authors, against a model that copies whole states. */
class UndoModelTest {
    /** @param undone who undid each step, in the order of undoing */
    private record State(TreeSet<Long> inForce, Map<Long, String> undone) {
        State copy() {
            return new State(new TreeSet<>(inForce), new LinkedHashMap<>(undone));
        }
    }

    @TempDir
    Path folder;

    private final Map<Long, String> authors = new HashMap<>();
    private final List<State> byStep = new ArrayList<>(List.of(new State(new TreeSet<>(), Map.of())));
    private final Map<String, Integer> heads = new HashMap<>(Map.of("main", 0));
    private String current = "main";

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theHistoryAgreesWithTheModel(long seed) {
        Random random = new Random(seed);
        for (int move = 0; move < 120; move++) {
            History history = new History(folder.resolve("history.db")).as(random.nextBoolean() ? "one" : "two");
            OptionalLong named =
                    random.nextInt(3) == 0 ? OptionalLong.of(random.nextInt(byStep.size())) : OptionalLong.empty();
            switch (random.nextInt(10)) {
                case 0, 1, 2 -> change(history);
                case 3, 4, 5 -> undo(history, named);
                case 6, 7 -> redo(history, named);
                case 8 -> branch(history, "b" + move, named, random.nextBoolean());
                default -> {
                    current = List.copyOf(new TreeSet<>(heads.keySet())).get(random.nextInt(heads.size()));
                    history.branching().switchTo(current);
                }
            }
            assertThat(history.branch()).isEqualTo(current);
            assertThat(names(history.inForce())).isEqualTo(names(state()));
            Tree tree = history.tree();
            assertThat(tree.steps()).hasSize(byStep.size() - 1);
            heads.forEach((name, head) -> assertThat(
                            names(tree.timeline(tree.resolve(name)).inForce()))
                    .isEqualTo(names(byStep.get(head))));
        }
    }

    private void change(History history) {
        long id = byStep.size();
        history.save(now -> Optional.of(new Change.CreateView("v" + id, "SELECT 1")));
        authors.put(id, history.author());
        advance().inForce.add(id);
    }

    private void undo(History history, OptionalLong named) {
        Runnable undo = () -> history.extend(
                now -> Optional.of(Reversal.undo(now, history.author(), named).change()));
        state().inForce.descendingSet().stream()
                .filter(id -> named.isPresent()
                        ? id == named.getAsLong()
                        : history.author().equals(authors.get(id)))
                .findFirst()
                .ifPresentOrElse(
                        id -> {
                            undo.run();
                            State next = advance();
                            next.inForce.remove(id);
                            next.undone.put(id, history.author());
                        },
                        () -> assertThatThrownBy(undo::run).isInstanceOf(WeftException.class));
    }

    private void redo(History history, OptionalLong named) {
        Runnable redo = () -> history.extend(
                now -> Optional.of(Reversal.redo(now, history.author(), named).change()));
        Map<Long, String> undone = state().undone;
        undone.keySet().stream()
                .filter(id -> named.isPresent()
                        ? id == named.getAsLong()
                        : history.author().equals(undone.get(id)))
                .reduce((earlier, later) -> later)
                .ifPresentOrElse(
                        id -> {
                            redo.run();
                            State next = advance();
                            next.inForce.add(id);
                            next.undone.remove(id);
                        },
                        () -> assertThatThrownBy(redo::run).isInstanceOf(WeftException.class));
    }

    private void branch(History history, String name, OptionalLong at, boolean switches) {
        history.branching().create(name, at, switches);
        heads.put(name, (int) at.orElse(heads.get(current)));
        current = switches ? name : current;
    }

    private State state() {
        return byStep.get(heads.get(current));
    }

    private State advance() {
        byStep.add(state().copy());
        heads.put(current, byStep.size() - 1);
        return state();
    }

    private static List<String> names(InForce inForce) {
        return inForce.definitions().stream().map(Definition::name).toList();
    }

    private static List<String> names(State state) {
        return state.inForce.stream().map(id -> "v" + id).toList();
    }
}
