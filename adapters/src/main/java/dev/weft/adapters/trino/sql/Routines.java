package dev.weft.adapters.trino.sql;

import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The SQL routines that templates may call. In their tables a key is a name that starts with {@code weft_}, and its
 * value all that follows the name in {@code WITH FUNCTION}. A routine may call others, but not itself.
 */
final class Routines {
    private static final Map<String, String> DEFINITIONS = TrinoDialect.tables("routines.txt", "cleaning-routines.txt");
    private static final Pattern CALL = Pattern.compile("weft_\\w++(?=\\()");

    private static final String IRREGULAR_ZONES = ZoneId.getAvailableZoneIds().stream()
            .filter(name -> name.contains("/"))
            .filter(Pattern.compile("[A-Za-z][A-Z]|[^A-Za-z][a-z]").asPredicate())
            .sorted()
            .collect(Collectors.joining(" "));

    private Routines() {}

    /** The query, after the routines that it calls. */
    static String before(String query) {
        Set<String> used = new LinkedHashSet<>();
        collect(query, used);
        return used.isEmpty()
                ? query
                : used.stream()
                        .map(name -> "FUNCTION " + name + DEFINITIONS.get(name))
                        .map(routine -> routine.replace("$ZONES", IRREGULAR_ZONES))
                        .collect(Collectors.joining(", ", "WITH ", " " + query));
    }

    /** A routine must come after those that it calls. */
    private static void collect(String sql, Set<String> used) {
        Matcher call = CALL.matcher(sql);
        while (call.find()) {
            String definition = DEFINITIONS.get(call.group());
            if (definition != null && !used.contains(call.group())) {
                collect(definition, used);
                used.add(call.group());
            }
        }
    }
}
