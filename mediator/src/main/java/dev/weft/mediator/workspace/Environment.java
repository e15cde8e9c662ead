package dev.weft.mediator.workspace;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Resolves the {@code ${NAME}} references of {@code weft.yaml}. */
final class Environment {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)}");

    private Environment() {}

    static boolean isReference(String text) {
        return REFERENCE.matcher(text).matches();
    }

    static boolean hasReference(String text) {
        return REFERENCE.matcher(text).find();
    }

    static boolean startsWithReference(String text) {
        return REFERENCE.matcher(text).lookingAt();
    }

    /** Replaces each reference by its variable. {@code user} names what needs it, for the message. */
    static String expand(String text, String user) {
        return REFERENCE.matcher(text).replaceAll(reference -> {
            String value = System.getenv(reference.group(1));
            if (value == null) {
                throw new WeftException(
                        ErrorCode.BAD_WORKSPACE,
                        user + " needs the environment variable " + reference.group(1) + ", which is not set.");
            }
            return Matcher.quoteReplacement(value);
        });
    }

    static List<String> expand(List<String> texts, String user) {
        return texts.stream().map(text -> expand(text, user)).toList();
    }

    static Map<String, Object> expandAll(Map<?, ?> options, String user) {
        Map<String, Object> expanded = new LinkedHashMap<>();
        options.forEach((name, value) -> expanded.put(name.toString(), expandValue(value, user)));
        return expanded;
    }

    private static Object expandValue(Object value, String user) {
        if (value instanceof Map<?, ?> map) {
            return expandAll(map, user);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> expandValue(item, user)).toList();
        }
        return value instanceof String text ? expand(text, user) : value;
    }
}
