package dev.weft.adapters.expression;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.type.Types;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The format of the tables of functions: one entry a line, a key, white space and a value. An indented line goes on
 * with the value before it, and one that starts with {@code --} is a comment.
 */
public final class FunctionTable {
    private FunctionTable() {}

    /** Reads the resource that lies beside a class. */
    public static Map<String, String> read(Class<?> owner, String name) {
        Map<String, String> entries = new LinkedHashMap<>();
        String key = "";
        try {
            for (String line : Resources.readLines(Resources.getResource(owner, name), StandardCharsets.UTF_8)) {
                if (line.startsWith(" ")) {
                    entries.merge(key, line.strip(), (before, more) -> (before + " " + more).strip());
                } else if (!line.isBlank() && !line.startsWith("--")) {
                    List<String> parts = Splitter.on(' ').limit(2).splitToList(line + " ");
                    key = parts.get(0);
                    entries.put(key, parts.get(1).strip());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries;
    }

    /** How a key names a type: its kind in lower case, {@code quotient}, or an element's name and {@code []}. */
    public static String typeKey(RelDataType type) {
        return Types.isQuotient(type) ? "quotient" : typeKey(Types.of(type));
    }

    private static String typeKey(DataType type) {
        return type.kind() == DataType.Kind.ARRAY
                ? typeKey(type.elementType()) + "[]"
                : type.kind().name().toLowerCase(Locale.ROOT);
    }
}
