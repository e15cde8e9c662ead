package dev.weft.adapters.type;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Marks text from a column whose numbers or dates can be read in two ways. It may be used as text only.
 *
 * @param doubt the column, the cause and the setting that decides it, in whole sentences
 */
public record Undecided(String doubt) {
    /** Fails with the cause if the type is undecided. */
    public static void refuse(RelDataType type) {
        Optional<Undecided> undecided = Types.asUndecided(type);
        if (undecided.isPresent()) {
            throw new WeftException(ErrorCode.INVALID_QUERY, undecided.get().doubt());
        }
    }
}
