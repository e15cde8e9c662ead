package dev.weft.cleaning.learn;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a cell held and what it should hold, as text. */
public record Example(@Nullable String was, @Nullable String value) {
    boolean isCorrection() {
        return !Objects.equals(was, value);
    }
}
