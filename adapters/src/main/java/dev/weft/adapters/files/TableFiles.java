package dev.weft.adapters.files;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.wording.Plurals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Which files make which tables at one moment, and what each table is called.
 *
 * <p>A table is named as its file, without the extension. Its schema is the folders on the way, with dots between them.
 * A workbook with several sheets counts as one more folder.
 */
final class TableFiles {
    private static final int MOST_NAMED = 5;

    private final SourceConfig config;
    private final Function<Path, List<String>> sheets;
    private final Path folder;
    private final FolderWalk walk;
    private final Map<Group, List<Path>> groups = new LinkedHashMap<>();
    private final Map<TableName, FileSet> tables = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();

    /** A table's name before sheets and clashes, with the file or folder that it comes from. */
    private record Group(String schema, String table, Path origin, boolean ofParts) {}

    /** @param sheets gives the names of a workbook's sheets that hold anything */
    TableFiles(SourceConfig config, Function<Path, List<String>> sheets) throws IOException {
        this.config = config;
        this.sheets = sheets;
        FileLocation location = FileLocation.of(Path.of(config.location()));
        Path root = location.root();
        PartRules rules = new PartRules(config, location);
        this.walk = new FolderWalk(root, location.depth());
        this.folder = Files.isDirectory(root) ? root : requireNonNull(root.getParent());
        if (Files.isDirectory(root)) {
            group(rules, location.glob().isEmpty());
        } else {
            groups.put(groupAt(root.getFileName(), false), List.of(root.getFileName()));
        }
        List<FileSet> sets = new ArrayList<>();
        groups.forEach((group, files) -> sets.addAll(bySheet(group, files)));
        separate(separate(sets, TableFiles::withExtension), TableFiles::withPath)
                .forEach(set -> tables.put(set.name(), set));
        try {
            FileOptions.checkTables(
                    config, tables.keySet().stream().map(TableName::local).toList());
        } catch (WeftException idle) {
            // The file may only be away for now, and that must not hide the others.
            notes.add(idle.getMessage());
        }
        for (String table : rules.namedTables()) {
            if (groups.keySet().stream()
                    .noneMatch(group -> group.ofParts() && group.table().equals(table))) {
                notes.add("There is no table " + TableName.of(config.name(), table)
                        + ", as no file of a known format matches its glob.");
            }
        }
    }

    Map<TableName, FileSet> tables() {
        return tables;
    }

    List<String> notes() {
        return notes;
    }

    /** Whether a new look would find the same files for this table. */
    boolean isCurrent(FileSet set) {
        return set.parts().isPresent()
                ? walk.isCurrent(set.parts().get(), true)
                : Files.exists(set.members().get(0).path());
    }

    private void group(PartRules rules, boolean takesAll) {
        List<String> unknown = new ArrayList<>();
        for (Path file : walk.files()) {
            List<String> named = rules.tablesOf(file);
            Optional<FileKind> kind =
                    FileKind.of(PartRules.name(file)).filter(known -> known != FileKind.PLAIN_TEXT || !named.isEmpty());
            if (named.isEmpty() && !takesAll) {
                continue;
            }
            if (kind.isEmpty()) {
                if (isShown(file)) {
                    unknown.add(FileLocation.slashed(file));
                }
                continue;
            }
            List<Group> into = named.isEmpty()
                    ? List.of(rules.folderOf(file)
                            .map(parts -> groupAt(parts, true))
                            .orElseGet(() -> groupAt(file, false)))
                    : named.stream()
                            .map(table -> new Group("", table, Path.of(""), true))
                            .toList();
            into.forEach(group ->
                    groups.computeIfAbsent(group, unseen -> new ArrayList<>()).add(file));
        }
        if (!unknown.isEmpty()) {
            notes.add(
                    "Not read in " + config.name() + ", as the name shows no format of tables: " + some(unknown) + ".");
        }
        List<String> skipped = walk.skipped().entrySet().stream()
                .filter(entry -> isShown(entry.getKey()))
                .map(entry -> FileLocation.slashed(entry.getKey()) + " (" + entry.getValue() + ")")
                .toList();
        if (!skipped.isEmpty()) {
            notes.add("Not read in " + config.name() + ": " + some(skipped) + ".");
        }
    }

    static String some(List<String> names) {
        return Plurals.some(names, MOST_NAMED);
    }

    private Group groupAt(Path origin, boolean ofParts) {
        String schema = FileLocation.slashed(PartRules.parent(origin)).replace('/', '.');
        return new Group(schema, FileKind.stem(PartRules.name(folder.resolve(origin))), origin, ofParts);
    }

    private boolean isShown(Path file) {
        Group group = groupAt(file, false);
        return selection(group, file, "").showsTable(new TableName(config.name(), group.schema(), group.table()), "");
    }

    /** A glob goes on hiding a table, or a column of it, when a new sheet or file changes the table's name. */
    private Selection selection(Group group, Path file, String sheet) {
        String dotted = dotted(group.schema(), group.table());
        List<String> names =
                new ArrayList<>(List.of(group.table(), dotted, PartRules.name(file), FileLocation.slashed(file)));
        names.add(dotted + "." + (group.ofParts() ? "parts" : extension(file)));
        if (!sheet.isEmpty()) {
            names.addAll(List.of(sheet, group.table() + "." + sheet, dotted + "." + sheet));
        }
        for (int length = 1; length < file.getNameCount(); length++) {
            String above = FileLocation.slashed(file.subpath(0, length));
            names.add(above + "/");
            if (length > 1) {
                names.add(above);
            }
        }
        return config.selection().withOtherNames(names);
    }

    /** One table, or one for each name of a sheet if some workbook has several. */
    private List<FileSet> bySheet(Group group, List<Path> files) {
        Map<Path, List<String>> sheetsOf = new LinkedHashMap<>();
        files.forEach(file ->
                sheetsOf.put(file, kind(file) == FileKind.WORKBOOK ? sheets.apply(folder.resolve(file)) : List.of("")));
        boolean several = sheetsOf.values().stream().anyMatch(names -> names.size() > 1);
        Map<TableName, List<FileSet.Member>> members = new LinkedHashMap<>();
        sheetsOf.forEach((file, names) -> {
            for (String sheet : names) {
                TableName table = several && !sheet.isEmpty()
                        ? new TableName(config.name(), dotted(group.schema(), group.table()), sheet)
                        : new TableName(config.name(), group.schema(), group.table());
                Selection selection = selection(group, file, sheet);
                if (selection.showsTable(table, "")) {
                    members.computeIfAbsent(table, unseen -> new ArrayList<>())
                            .add(new FileSet.Member(folder.resolve(file), file, kind(file), sheet, selection));
                }
            }
        });
        Optional<Path> parts = group.ofParts() ? Optional.of(folder.resolve(group.origin())) : Optional.empty();
        return members.entrySet().stream()
                .map(table -> new FileSet(table.getKey(), table.getValue(), parts))
                .toList();
    }

    private static FileKind kind(Path file) {
        return FileKind.of(PartRules.name(file)).orElse(FileKind.PLAIN_TEXT);
    }

    /** Renames all tables that share a name, so that the name never comes to mean another file. */
    private List<FileSet> separate(List<FileSet> sets, UnaryOperator<FileSet> rename) {
        List<FileSet> separated = new ArrayList<>();
        sets.stream()
                .collect(Collectors.groupingBy(set -> set.name().local(), TreeMap::new, Collectors.toList()))
                .forEach((typed, same) -> {
                    List<FileSet> renamed =
                            same.size() == 1 ? same : same.stream().map(rename).toList();
                    List<String> names = renamed.stream()
                            .map(set -> set.name().toString())
                            .distinct()
                            .toList();
                    if (names.size() > 1) {
                        notes.add("Several files would be " + config.name() + "." + typed + ", so they are "
                                + some(names) + ".");
                    }
                    separated.addAll(renamed);
                });
        return separated;
    }

    private static FileSet withExtension(FileSet set) {
        return set.named(
                set.name().local(),
                set.parts().isPresent()
                        ? "parts"
                        : extension(set.members().get(0).relative()));
    }

    private static FileSet withPath(FileSet set) {
        return set.named("", "./" + set.members().get(0));
    }

    private static String extension(Path file) {
        String name = PartRules.name(file);
        return name.substring(Math.min(name.length(), FileKind.stem(name).length() + 1));
    }

    private static String dotted(String schema, String table) {
        return schema.isEmpty() ? table : schema + "." + table;
    }
}
