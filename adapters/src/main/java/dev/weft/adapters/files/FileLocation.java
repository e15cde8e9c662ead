package dev.weft.adapters.files;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A path that may hold a glob, cut before the first name that does.
 *
 * @param glob what files must match below the root, or ""
 */
record FileLocation(Path root, String glob) {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    /** What exists is taken as it is, whatever signs its name has. */
    static FileLocation of(Path location) {
        Path root = location;
        while (!Files.exists(root)
                && root.getParent() != null
                && WILDCARD.matcher(root.toString()).find()) {
            root = root.getParent();
        }
        String rest = slashed(root.relativize(location));
        return WILDCARD.matcher(rest).find() ? new FileLocation(root, rest) : new FileLocation(location, "");
    }

    static String slashed(Path relative) {
        return relative.toString().replace(File.separatorChar, '/');
    }

    /** Tests a path from the root. As in a shell, {@code **} and its slash may also stand for no folder at all. */
    static Predicate<Path> matcher(String glob) {
        try {
            return FileSystems.getDefault()
                    .getPathMatcher("glob:" + glob.replace("**/", glob.contains("{") ? "**" : "{**/,}"))::matches;
        } catch (PatternSyntaxException e) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT, glob + " is not a glob: " + e.getDescription() + ".", e);
        }
    }

    /** How many levels below the root a file can lie. */
    int depth() {
        return glob.isEmpty() || glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
    }

    /** For {@code sales-*.csv} it is sales, and where the files' names have no fixed start, the folder's name. */
    String tableName() {
        String start = WILDCARD.split(glob.substring(glob.lastIndexOf('/') + 1), -1)[0];
        String name = FileKind.stem(start).replaceFirst("\\P{L}+$", "");
        return name.isEmpty() || name.equals("part") ? FileKind.stem(String.valueOf(root.getFileName())) : name;
    }

    Optional<Path> realRoot() {
        try {
            return Optional.of(root.toRealPath());
        } catch (IOException gone) {
            return Optional.empty();
        }
    }
}
