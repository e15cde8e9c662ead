package dev.weft.mediator.labels;

import dev.weft.adapters.inference.Notation;
import java.text.Normalizer;
import java.util.Optional;

/** The names of those who answer. */
public final class People {
    private People() {}

    /** A name in the one spelling under which it votes, case aside. It is empty if nothing was typed. */
    public static Optional<String> named(String typed) {
        return Optional.of(Normalizer.normalize(Notation.trim(typed), Normalizer.Form.NFC))
                .filter(name -> !name.isEmpty());
    }
}
