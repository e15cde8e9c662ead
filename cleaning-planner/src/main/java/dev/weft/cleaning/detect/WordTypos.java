package dev.weft.cleaning.detect;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.cleaning.count.Census;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a mistyped word in texts that seldom repeat whole, but whose words do: "12 Mill Stret". The words are judged
 * by {@link Typos}, as if they were a column.
 */
final class WordTypos implements Detector {
    private static final Splitter WORDS = Splitter.on(' ');
    private static final int SHORTEST = 4;

    /** Words are rare by right more often than whole values are. */
    private static final double SURE = 0.93;

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (!column.isText()
                || column.values().stream().noneMatch(value -> value.text().contains(" "))) {
            return found;
        }
        Multiset<String> counts = HashMultiset.create();
        column.values()
                .forEach(value -> WORDS.split(value.text()).forEach(word -> counts.add(word, isPlain(word) ? 1 : 0)));
        List<Census.Value> words = counts.elementSet().stream()
                .map(word -> new Census.Value(word, counts.count(word), counts.count(word)))
                .toList();
        Census census = new Census(column.census().column(), counts.size(), counts.size(), words.size(), words);
        Map<String, Finding> typos = Typos.mistyped(new Subject(column.column(), null, census), Set.of());
        for (Census.Value value : typos.isEmpty() ? List.<Census.Value>of() : column.values()) {
            List<String> parts = new ArrayList<>(WORDS.splitToList(value.text()));
            for (int at = 0; at < parts.size() && value.rows() <= 2; at++) {
                Finding typo = typos.get(parts.get(at));
                if (typo != null && typo.repair() != null && SURE * typo.error() > 0.5) {
                    String meant = requireNonNull(typo.repair().value());
                    if (meant.equals(parts.get(at) + "s") || parts.get(at).equals(meant + "s")) {
                        continue;
                    }
                    String why = Finding.quoted(parts.set(at, meant)) + " is spelt nearly as the commoner "
                            + Finding.quoted(meant);
                    Finding.Repair repair = new Finding.Repair(
                            String.join(" ", parts), typo.repair().chance());
                    found.put(value.text(), new Finding(Finding.Kind.TYPO, SURE * typo.error(), why, repair));
                }
            }
        }
        return found;
    }

    private static boolean isPlain(String word) {
        return word.length() >= SHORTEST && word.chars().allMatch(Character::isLetter);
    }
}
