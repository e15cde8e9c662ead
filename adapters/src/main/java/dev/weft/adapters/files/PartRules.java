package dev.weft.adapters.files;

import dev.weft.adapters.source.SourceConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says which files are parts of one table: those that a user says are, and those laid out as programs write parts. */
final class PartRules {
    private static final String OPTION = "parts";
    private static final Pattern PART = Pattern.compile("(?is)part[-_.](?:[mr]-)?\\d.*|data_\\d{1,3}\\.parquet");
    private static final Pattern PARTITION = Pattern.compile("([^=]+)=(.*)");
    private static final Set<String> NO_VALUE = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL", "");

    private final Map<String, Predicate<Path>> named = new LinkedHashMap<>();
    private final boolean byLayout;

    PartRules(SourceConfig config, FileLocation location) {
        Object setting = config.options().getOrDefault(OPTION, true);
        byLayout = !setting.equals(false);
        if (!location.glob().isEmpty()) {
            named.put(location.tableName(), FileLocation.matcher(location.glob()));
        }
        if (setting instanceof Map<?, ?> tables) {
            tables.forEach((table, place) ->
                    named.put(String.valueOf(table), matcher(location.root(), String.valueOf(place))));
        }
    }

    private static Predicate<Path> matcher(Path root, String place) {
        Path folder = root.resolve(place).normalize();
        return Files.isDirectory(folder)
                ? file -> root.resolve(file).startsWith(folder)
                        && !FileKind.of(file.getFileName().toString()).equals(Optional.of(FileKind.PLAIN_TEXT))
                : FileLocation.matcher(place.replaceFirst("^\\./", ""));
    }

    Set<String> namedTables() {
        return named.keySet();
    }

    /** The tables of which the user made this file a part. */
    List<String> tablesOf(Path relative) {
        return named.entrySet().stream()
                .filter(table -> table.getValue().test(relative))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The folder that is a table with this file as a part, if the layout says so. The root is the empty path. */
    Optional<Path> folderOf(Path relative) {
        if (!byLayout) {
            return Optional.empty();
        }
        Path folder = parent(relative);
        boolean isPart = PART.matcher(name(relative)).matches()
                || FileKind.of(name(folder)).isPresent();
        for (; PARTITION.matcher(name(folder)).matches(); folder = parent(folder)) {
            isPart = true;
        }
        return isPart ? Optional.of(folder) : Optional.empty();
    }

    /** The values that folders such as {@code year=2024} give to all rows of a file. */
    static Map<String, Optional<String>> partition(Path relative) {
        Map<String, Optional<String>> values = new LinkedHashMap<>();
        for (Path folder : parent(relative)) {
            Matcher pair = PARTITION.matcher(folder.toString());
            if (pair.matches()) {
                values.put(
                        SourceConfig.decoded(pair.group(1)),
                        Optional.of(pair.group(2))
                                .filter(value -> !NO_VALUE.contains(value))
                                .map(SourceConfig::decoded));
            }
        }
        return values;
    }

    static Path parent(Path relative) {
        return relative.resolveSibling("");
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
