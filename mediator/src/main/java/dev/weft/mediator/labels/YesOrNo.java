package dev.weft.mediator.labels;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.inference.Notation;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An answer on a pair, as people type it and as spreadsheets save a truth value. */
public enum YesOrNo {
    YES(
            "yes",
            "y",
            "true",
            "t",
            "1",
            "1.0",
            "1,0",
            "1.00",
            "1,00",
            "same",
            "match",
            "ja",
            "j",
            "oui",
            "si",
            "sim",
            "wahr",
            "vrai",
            "verdadero",
            "vero"),
    NO(
            "no",
            "n",
            "false",
            "f",
            "0",
            "0.0",
            "0,0",
            "0.00",
            "0,00",
            "different",
            "no match",
            "nein",
            "nee",
            "non",
            "nao",
            "falsch",
            "faux",
            "falso"),
    SKIP("", "?", "skip", "unsure", "not sure", "maybe"),
    WITHDRAW("withdraw");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable set.
    private final Set<String> words;

    YesOrNo(String... words) {
        this.words = Set.of(words);
    }

    public static YesOrNo read(String typed) {
        return find(typed)
                .orElseThrow(() -> invalidArgument(
                        "The answer '" + StringUtils.abbreviate(typed, 40) + "' is neither yes nor no."));
    }

    private static Optional<YesOrNo> find(String typed) {
        String plain = StringUtils.stripAccents(Notation.trim(typed)).toLowerCase(Locale.ROOT);
        String word = plain.replaceFirst("(?<=\\p{L})[.!]$", "");
        return Stream.of(values()).filter(answer -> answer.words.contains(word)).findFirst();
    }

    /** What a {@link Vote} says for it. */
    public @Nullable Boolean same() {
        return this == WITHDRAW ? null : Boolean.valueOf(this == YES);
    }
}
