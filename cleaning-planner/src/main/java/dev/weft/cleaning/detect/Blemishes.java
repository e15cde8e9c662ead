package dev.weft.cleaning.detect;

import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.text.Respellings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what handling has done to a text: spaces around it, escapes left in, and letters decoded with the wrong character set. */
final class Blemishes implements Detector {
    private static final Pattern GARBLED = Pattern.compile("\uFFFD|[ÃÂ][\u0080-\u00BF]|â€");
    private static final Pattern ESCAPED =
            Pattern.compile("(?<=\\p{L})['\\\\]'(?=\\p{L})|&(amp|quot|apos|#39|lt|gt|nbsp);");
    private static final Map<String, String> ENTITIES =
            Map.of("&amp;", "&", "&quot;", "\"", "&lt;", "<", "&gt;", ">", "&nbsp;", " ");

    /** Where more rows than this share are padded, that is how the column is stored. */
    private static final double MOST_PADDED = 0.2;

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (!column.isText()) {
            return found;
        }
        List<Census.Value> padded = new ArrayList<>();
        List<Census.Value> escaped = new ArrayList<>();
        for (Census.Value value : column.values()) {
            String text = value.text();
            if (GARBLED.matcher(text).find()) {
                found.put(text, new Finding(Finding.Kind.BLEMISH, 0.97, "holds a garbled character", decoded(text)));
            } else if (text.strip().length() < text.length()) {
                padded.add(value);
            } else if (ESCAPED.matcher(text).find()) {
                escaped.add(value);
            }
        }
        // Markup has its escapes by right.
        if (!escaped.isEmpty()
                && column.values().stream().noneMatch(it -> it.text().contains("</"))) {
            for (Census.Value value : escaped) {
                String meant = ESCAPED.matcher(value.text()).replaceAll(it -> ENTITIES.getOrDefault(it.group(), "'"));
                String why = "holds an escape of SQL or HTML in place of a character";
                found.put(value.text(), new Finding(Finding.Kind.BLEMISH, 0.9, why, new Finding.Repair(meant, 0.98)));
            }
        }
        if (Census.weight(padded) < MOST_PADDED * column.weight()) {
            for (Census.Value value : padded) {
                Finding.Repair repair = new Finding.Repair(value.text().strip(), 0.98);
                String why = "has spaces around it, unlike the rest of its column";
                found.put(value.text(), new Finding(Finding.Kind.BLEMISH, 0.95, why, repair));
            }
        }
        return found;
    }

    private static Finding.@Nullable Repair decoded(String text) {
        return Respellings.ungarbled(text)
                .map(meant -> new Finding.Repair(meant, 0.98))
                .orElse(null);
    }
}
