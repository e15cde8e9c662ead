package dev.weft.mediator.inspect;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.weft.mediator.output.ValueText;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A result's row as it was shown.
 *
 * @param identity a digest of its keys or groups, which finds it wherever it has moved
 * @param values a digest of its values, which tells whether it has changed
 */
public record RowName(String identity, String values) {
    public static RowName of(String identity, List<@Nullable Object> values) {
        return new RowName(identity, digest(values));
    }

    public static RowName parse(String text) {
        return new RowName(StringUtils.substringBefore(text, "."), StringUtils.substringAfter(text, "."));
    }

    boolean hasValues(List<@Nullable Object> now) {
        return values.equals(digest(now));
    }

    public static String digest(List<? extends @Nullable Object> values) {
        Hasher hasher = Hashing.murmur3_128().newHasher();
        for (Object value : values) {
            String text = value == null ? "" : ValueText.of(value);
            hasher.putInt(value == null ? -1 : text.length()).putUnencodedChars(text);
        }
        return hasher.hash().toString();
    }

    @Override
    public String toString() {
        return identity + "." + values;
    }
}
