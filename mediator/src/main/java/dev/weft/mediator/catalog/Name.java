package dev.weft.mediator.catalog;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One part of a name, as typed. It matches without regard to case unless it was quoted. */
public record Name(String text, boolean quoted) {
    private static final Pattern PART = Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|([^.]+))(?:\\.|$)");

    /** The parts of a dotted name that was typed outside SQL, where quotes are allowed but never needed. */
    public static List<Name> split(String typed) {
        List<Name> parts = PART.matcher(typed)
                .results()
                .map(part -> part.group(1) == null
                        ? new Name(part.group(2), false)
                        : new Name(part.group(1).replace("\"\"", "\""), true))
                .toList();
        return parts.isEmpty() ? List.of(new Name(typed, false)) : parts;
    }

    /** Several parts as the one name that has their dots in it. */
    public static Name joined(List<Name> parts) {
        return new Name(
                parts.stream().map(Name::text).collect(Collectors.joining(".")),
                parts.stream().allMatch(Name::quoted));
    }

    public boolean matches(String stored) {
        return quoted ? text.equals(stored) : text.equalsIgnoreCase(stored);
    }

    /** The stored names that this one may mean. One that is spelt exactly so hides the others. */
    public List<String> among(Collection<String> stored) {
        return stored.contains(text)
                ? stored.stream().filter(text::equals).toList()
                : stored.stream().filter(this::matches).toList();
    }

    /** The stored name that this one means, if any. It is an error if that could be several. */
    public Optional<String> pick(Collection<String> stored) {
        List<String> found = among(stored).stream().distinct().toList();
        if (found.size() > 1) {
            throw new WeftException(
                    ErrorCode.AMBIGUOUS_NAME,
                    text + " could be " + String.join(" or ", found) + ". Spell it exactly so.");
        }
        return found.stream().findFirst();
    }
}
