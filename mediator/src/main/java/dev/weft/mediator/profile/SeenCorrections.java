package dev.weft.mediator.profile;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.workspace.Digest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which corrections a profile was made under. */
final class SeenCorrections {
    private SeenCorrections() {}

    /** What {@link StoredProfile#corrections} holds for a profile that is made under these answers. */
    static @Nullable String digest(Answers answers, TableName table) {
        List<String> cells = answers.of(table).stream()
                .map(SavedAnswer::cell)
                .filter(cell -> !Objects.equals(cell.was(), cell.value()))
                .map(Object::toString)
                .sorted()
                .toList();
        return cells.isEmpty() ? null : Digest.of(cells);
    }

    /**
     * Whether going from one state of the history to another calls for a new profile. One that saw no corrections, and
     * was behind already, shows nothing of either state and can wait for the next run.
     */
    static boolean outdates(StoredProfile stored, TableName table, Answers before, Answers after) {
        String seen = stored.corrections();
        String was = digest(before, table);
        String now = digest(after, table);
        return !Objects.equals(was, now) && !Objects.equals(seen, now) && (seen != null || was == null);
    }
}
