package dev.weft.mediator.history;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.nio.file.Files;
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
    private final String author;

    /** The history as the user who runs this program writes it. */
    public History(Path file) {
        this(file, System.getProperty("user.name"));
    }

    private History(Path file, String author) {
        this.file = file;
        this.author = author;
    }

    /** The same history, as someone else writes it. */
    public History as(String name) {
        if (name.isBlank()) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "An author needs a name.");
        }
        return new History(file, name.strip());
    }

    /** Whose name the steps that are saved here carry. */
    public String author() {
        return author;
    }

    /** The name of the current branch. */
    public String branch() {
        if (!Files.exists(file)) {
            return "main";
        }
        try (HistoryFile history = HistoryFile.open(file)) {
            return history.branch();
        } catch (SQLException e) {
            throw failure(ErrorCode.BAD_WORKSPACE, "read", e);
        }
    }

    /** The steps on the way to the current branch's head, and all pins, oldest first. */
    public List<Step> steps() {
        if (!Files.exists(file)) {
            return List.of();
        }
        try (HistoryFile history = HistoryFile.open(file)) {
            return history.steps();
        } catch (SQLException e) {
            throw failure(ErrorCode.BAD_WORKSPACE, "read", e);
        }
    }

    /** The step that the branch points at, or 0 before the first. It reads none of the steps. */
    public long head() {
        if (!Files.exists(file)) {
            return 0;
        }
        try (HistoryFile history = HistoryFile.open(file)) {
            return history.head();
        } catch (SQLException e) {
            throw failure(ErrorCode.BAD_WORKSPACE, "read", e);
        }
    }

    public InForce inForce() {
        return InForce.after(steps());
    }

    /**
     * Saves the change that follows from what is in force, if there is one, and moves the branch to it. Deciding may
     * be slow, so it holds no lock: if another writer got ahead meanwhile, it is asked again.
     */
    public Optional<Step> save(Function<InForce, Optional<Change>> decide) {
        while (true) {
            InForce seen = inForce();
            Optional<Change> change = decide.apply(seen);
            if (change.isEmpty()) {
                return Optional.empty();
            }
            try (HistoryFile history = HistoryFile.open(file)) {
                history.begin();
                if (history.head() == seen.step()) {
                    Step step = history.insert(author, change.get());
                    history.moveBranch(step);
                    history.commit();
                    return Optional.of(step);
                }
            } catch (SQLException e) {
                throw failure(ErrorCode.WRITE_FAILED, "save to", e);
            }
        }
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
        try (HistoryFile history = HistoryFile.open(file)) {
            history.begin();
            Map<TableName, Change.PinKey> pinned =
                    InForce.after(history.steps()).keys();
            List<Change.PinKey> holding = new ArrayList<>();
            boolean isNew = false;
            for (Change.PinKey key : keys) {
                Change.PinKey current = pinned.get(key.table());
                if (current != null
                        && (current.equals(key) || !current.equals(seen.keys().get(key.table())))) {
                    holding.add(current);
                } else {
                    history.insert("weft", key);
                    holding.add(key);
                    isNew = true;
                }
            }
            if (isNew) {
                history.commit();
            }
            return holding;
        } catch (SQLException e) {
            throw failure(ErrorCode.WRITE_FAILED, "save to", e);
        }
    }

    private WeftException failure(ErrorCode code, String action, SQLException e) {
        return new WeftException(
                code,
                "Cannot " + action + " the history " + file + ": " + e.getMessage()
                        + ". Check the disk and the file's permissions; if it is damaged, restore it from a copy.",
                e);
    }
}
