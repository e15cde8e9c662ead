package dev.weft.adapters.mongodb;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.BsonRegularExpression;

/** Writes the pattern of a {@code LIKE} as a regular expression. */
final class LikePattern {
    /** Well within the server's limit, whatever must be escaped. */
    private static final int LONGEST = 1000;

    private LikePattern() {}

    static Optional<BsonRegularExpression> asRegex(String pattern) {
        if (pattern.length() > LONGEST || pattern.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < pattern.length(); i++) {
            char character = pattern.charAt(i);
            if (escaped || "\\%_".indexOf(character) < 0) {
                part.append("\\^$.|?*+()[]{}".indexOf(character) < 0 ? "" : "\\")
                        .append(character);
            } else if (character == '_') {
                part.append('.');
            } else if (character == '%') {
                parts.add(part.toString());
                part.setLength(0);
            }
            escaped = !escaped && character == '\\';
        }
        parts.add(part.toString());
        return escaped ? Optional.empty() : Optional.of(new BsonRegularExpression(join(parts), "s"));
    }

    /** Joins what lay between the percent signs. Taking the first place where a middle part fits is never wrong. */
    private static String join(List<String> parts) {
        StringBuilder regex = new StringBuilder("^").append(parts.get(0));
        if (parts.size() == 1) {
            return regex + "\\z";
        }
        parts.subList(1, parts.size() - 1)
                .forEach(middle -> regex.append("(?>.*?").append(middle).append(')'));
        String last = parts.get(parts.size() - 1);
        return last.isEmpty() ? regex.toString() : regex + ".*" + last + "\\z";
    }
}
