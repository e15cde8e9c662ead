package dev.weft.mediator.history;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The steps of a workspace. Any number of threads and processes may use it; writers wait for each other. A step is
 * on disk when the call that made it returns. The file is made by the first step.
 */
public final class History {
    private final Path file;
    private final KnownSteps known;
    private final String author;
    private final boolean mayWrite;

    /** The branch to read and write. With none, it is whichever is current at each call. */
    private final Optional<String> staysOn;

    /** The history as the user who runs this program writes it. */
    public History(Path file) {
        this(file, new KnownSteps(), System.getProperty("user.name"), true, Optional.empty());
    }

    private History(Path file, KnownSteps known, String author, boolean mayWrite, Optional<String> staysOn) {
        this.file = file;
        this.known = known;
        this.author = author;
        this.mayWrite = mayWrite;
        this.staysOn = staysOn;
    }

    /** The same history, as someone else writes it. */
    public History as(String name) {
        if (name.isBlank()) {
            throw invalidArgument("An author needs a name.");
        }
        return new History(file, known, name.strip(), mayWrite, staysOn);
    }

    /** The same history for someone who may change nothing. */
    public History readOnly() {
        return new History(file, known, author, false, staysOn);
    }

    public boolean mayWrite() {
        return mayWrite;
    }

    /** Fails for someone who may only read. The action, such as "profile", is named in the message. */
    public void checkMay(String action) {
        if (!mayWrite) {
            throw new WeftException(
                    ErrorCode.FORBIDDEN, "With read-only access you cannot " + action + ". Nothing was changed.");
        }
    }

    /** The same history for work that must end on the branch that it began on, whoever switches meanwhile. */
    public History staying() {
        return staysOn.isPresent() ? this : new History(file, known, author, mayWrite, Optional.of(branch()));
    }

    /** Whose name the steps that are saved here carry. */
    public String author() {
        return author;
    }

    /** Fails for a file of a newer format, or one that is no history. */
    public void checkFormat() {
        all();
    }

    /** The name of the current branch. */
    public String branch() {
        return mine(all()).name();
    }

    /** The step that the branch points at, or 0 before the first. It reads none of the steps. */
    public long head() {
        return mine(all()).head();
    }

    private List<Branch> all() {
        return HistoryFile.read(file, List.of(Branch.FIRST), HistoryFile::branches);
    }

    private Branch mine(List<Branch> all) {
        return staysOn.map(name -> Branch.find(all, name)
                        .orElseThrow(() -> invalidArgument(
                                "This work began on the branch " + name + ", which has been deleted since. Make it"
                                        + " again with `weft branch`, or begin anew on another.")))
                .orElseGet(() -> Branch.current(all));
    }

    /** The steps on the way to the current branch's head, and all pins. */
    public Timeline timeline() {
        return HistoryFile.read(file, Timeline.EMPTY, this::timeline);
    }

    private Timeline timeline(HistoryFile history) throws SQLException {
        return Timeline.to(mine(history.branches()).head(), known.in(history));
    }

    /** The steps of the {@link #timeline}, oldest first, with those that are undone and those that undid them. */
    public List<Step> steps() {
        return timeline().steps();
    }

    public InForce inForce() {
        return timeline().inForce();
    }

    /** All steps and all branches, as they are at one moment. */
    public Tree tree() {
        return HistoryFile.read(
                file,
                new Tree(List.of(), List.of(Branch.FIRST)),
                history -> new Tree(known.in(history), history.branches()));
    }

    /** What makes, switches and deletes branches. */
    public Branching branching() {
        checkMay("make, switch or delete a branch");
        return new Branching(file);
    }

    /** Fills an empty file with the whole history as it is at one moment. */
    public void copyTo(Path empty) throws SQLException {
        HistoryFile.copy(file, empty);
    }

    /**
     * Saves the change that follows from what is in force, if there is one, and moves the branch to it. Deciding may
     * be slow, so it holds no lock: if another writer got ahead meanwhile, it is asked again. If someone switched
     * meanwhile, the step still goes to the branch that it was decided on.
     */
    public Optional<Step> save(Function<InForce, Optional<Change>> decide) {
        return extend(seen -> decide.apply(seen.inForce()));
    }

    /** As {@link #save}, for a change that follows from the steps themselves. */
    public Optional<Step> extend(Function<Timeline, Optional<Change>> decide) {
        checkMay("save a step");
        History here = staying();
        while (true) {
            Timeline seen = here.timeline();
            Optional<Change> change = decide.apply(seen);
            if (change.isEmpty()) {
                return Optional.empty();
            }
            Optional<Step> saved = here.append(seen.head(), change.get());
            if (saved.isPresent()) {
                return saved;
            }
        }
    }

    /** Saves nothing if the branch has moved on from that step. */
    private Optional<Step> append(long parent, Change change) {
        return HistoryFile.write(file, history -> {
            Branch branch = mine(history.branches());
            if (branch.head() != parent) {
                return Optional.empty();
            }
            Step step = history.insert(parent, author, change);
            history.point(branch.name(), step.id());
            history.commit();
            return Optional.of(step);
        });
    }

    /**
     * Pins a table's key, and returns the pin that holds, which is another writer's if that one came first. A pin is a
     * step beside the branches: it moves none, holds on all, and is never undone.
     *
     * @param seen what the caller chose the key by. If that has a pin for the table, the new one takes its place.
     */
    public Change.PinKey pin(InForce seen, Change.PinKey key) {
        return pin(seen, List.of(key)).get(0);
    }

    /** The same for the keys of several tables, in one transaction. */
    public List<Change.PinKey> pin(InForce seen, List<Change.PinKey> keys) {
        return HistoryFile.write(file, history -> {
            long head = mine(history.branches()).head();
            Map<TableName, Change.PinKey> pinned =
                    Timeline.to(0, known.in(history)).inForce().keys();
            List<Change.PinKey> holding = new ArrayList<>();
            boolean isNew = false;
            for (Change.PinKey key : keys) {
                Change.PinKey current = pinned.get(key.table());
                if (current != null
                        && (current.equals(key) || !current.equals(seen.keys().get(key.table())))) {
                    holding.add(current);
                } else {
                    history.insert(head, "weft", key);
                    holding.add(key);
                    isNew = true;
                }
            }
            if (isNew) {
                history.commit();
            }
            return holding;
        });
    }
}
