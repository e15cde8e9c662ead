package dev.weft.adapters.trino.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of Trino's types, taken apart.
 *
 * @param base its name without parameters, such as {@code timestamp with time zone}
 * @param parts the element of an array, the key and value of a map, or the fields of a row. A row has none if its
 *     fields cannot be told apart, since Trino prints their names without quotes.
 */
record NativeType(String text, String base, List<Integer> numbers, List<Part> parts) {
    record Part(String name, NativeType type) {}

    private static final Pattern NESTED = Pattern.compile("(?s)(array|map|row)\\((.*)\\)");
    private static final Pattern PLAIN =
            Pattern.compile("(interval \\w+ to \\w+|\\w+)(?:\\((\\d+)(?:, ?(\\d+))?\\)|\\(\\w+\\))?( with time zone)?");
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")*+)\" ");

    static NativeType of(String text) {
        return parse(text).orElseGet(() -> new NativeType(text, text, List.of(), List.of()));
    }

    private static Optional<NativeType> parse(String text) {
        Matcher nested = NESTED.matcher(text);
        if (nested.matches()) {
            String base = nested.group(1);
            List<Part> parts = new ArrayList<>();
            for (String each : base.equals("array") ? List.of(nested.group(2)) : split(nested.group(2))) {
                Optional<Part> part =
                        base.equals("row") ? field(each, parts.size() + 1) : Optional.of(new Part("", of(each)));
                if (part.isEmpty()) {
                    return Optional.of(new NativeType(text, base, List.of(), List.of()));
                }
                parts.add(part.get());
            }
            return Optional.of(new NativeType(text, base, List.of(), parts));
        }
        Matcher plain = PLAIN.matcher(text);
        if (!plain.matches()) {
            return Optional.empty();
        }
        List<Integer> numbers = new ArrayList<>();
        for (int group = 2; group <= 3 && plain.group(group) != null; group++) {
            numbers.add(Integer.valueOf(plain.group(group)));
        }
        String base = plain.group(1) + (plain.group(4) == null ? "" : plain.group(4));
        return Optional.of(new NativeType(text, base, numbers, List.of()));
    }

    /** A field's name ends at the first space that a type follows. One without a name is called by its position. */
    private static Optional<Part> field(String text, int position) {
        Matcher quoted = QUOTED.matcher(text);
        if (quoted.lookingAt()) {
            return Optional.of(new Part(quoted.group(1).replace("\"\"", "\""), of(text.substring(quoted.end()))));
        }
        Optional<Part> part = parse(text).map(type -> new Part("field" + position, type));
        for (int space = text.indexOf(' '); part.isEmpty() && space >= 0; space = text.indexOf(' ', space + 1)) {
            String name = text.substring(0, space);
            part = parse(text.substring(space + 1)).map(type -> new Part(name, type));
        }
        return part;
    }

    /** Cuts at each comma that stands outside parentheses, and after a type: one in a field's name may not. */
    private static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int at = 0; at < list.length(); at++) {
            char letter = list.charAt(at);
            depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
            if (letter == ',' && depth == 0 && endsInType(list.substring(start, at))) {
                items.add(list.substring(start, at).strip());
                start = at + 1;
            }
        }
        items.add(list.substring(start).strip());
        return items;
    }

    private static boolean endsInType(String item) {
        return item.matches("(?is)(.*\\))|(.* )?(boolean|(tiny|small|big)int|integer|real|double|varchar|varbinary|json"
                + "|date|zone|month|second|uuid|ipaddress|objectid|unknown|variant|number|geometry|sphericalgeography"
                + "|bingtile|(p4)?hyperloglog|setdigest|tdigest)");
    }

    NativeType part(int index) {
        return parts.get(index).type();
    }

    /** The digits of a time's or timestamp's fraction of a second. */
    int digits() {
        return numbers.isEmpty() ? 3 : numbers.get(0);
    }
}
