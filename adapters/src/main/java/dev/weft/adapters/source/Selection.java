package dev.weft.adapters.source;

import dev.weft.adapters.data.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The schemas, tables and columns of a source that Weft may see.
 *
 * <p>A glob names {@code schema}, {@code table}, {@code schema.table}, {@code table.column} or
 * {@code schema.table.column}, and covers all that lies below what it names, nested fields too. Case is ignored;
 * {@code *} stands for any text, dots included, and {@code ?} for one character. With no include everything is
 * included, and an exclude always wins.
 */
public final class Selection {
    public static final Selection ALL = new Selection(List.of(), List.of());

    private final List<String> include;
    private final List<String> exclude;
    private final List<Pattern> included;
    private final List<Pattern> includedParents;
    private final List<Pattern> excluded;
    private final Set<String> used;
    private final List<String> otherNames;

    public Selection(List<String> include, List<String> exclude) {
        this.used = ConcurrentHashMap.newKeySet();
        this.otherNames = List.of();
        this.include = List.copyOf(include);
        this.exclude = List.copyOf(exclude);
        this.included = include.stream().map(Selection::compile).toList();
        this.includedParents = include.stream()
                .flatMap(glob -> prefixes(glob, 0).stream())
                .map(Selection::compile)
                .toList();
        this.excluded = exclude.stream().map(Selection::compile).toList();
    }

    private Selection(Selection globs, List<String> otherNames) {
        this.used = globs.used;
        this.otherNames = otherNames;
        this.include = globs.include;
        this.exclude = globs.exclude;
        this.included = globs.included;
        this.includedParents = globs.includedParents;
        this.excluded = globs.excluded;
    }

    /** The selection for one table that a glob may also call by these names, such as that of its file. */
    public Selection withOtherNames(List<String> names) {
        return new Selection(this, names);
    }

    /** Whether nothing is hidden, whatever its name. */
    public boolean showsAll() {
        return include.isEmpty() && exclude.isEmpty();
    }

    /** Whether some part of the table may be seen. {@code defaultSchema} is the source's, or "". */
    public boolean showsTable(TableName table, String defaultSchema) {
        List<String> names = names(table, defaultSchema);
        return !isExcluded(names) && (included.isEmpty() || matches(includedParents, names));
    }

    public boolean showsColumn(TableName table, String defaultSchema, String column) {
        List<String> names = names(table, defaultSchema);
        String schema = table.schema().isEmpty() ? defaultSchema : table.schema();
        String path = table.table() + "." + column;
        for (String prefix : prefixes(path, table.table().length() + 1)) {
            names.add(prefix);
            names.add(schema + "." + prefix);
        }
        otherNames.forEach(other -> names.addAll(prefixes(other + "." + column, other.length() + 1)));
        return !isExcluded(names) && (included.isEmpty() || matches(included, names));
    }

    /** The excludes that have hidden none of the names asked about so far. */
    public List<String> unusedExcludes() {
        return exclude.stream().filter(glob -> !used.contains(glob)).toList();
    }

    private boolean isExcluded(List<String> names) {
        boolean isExcluded = false;
        for (int at = 0; at < exclude.size(); at++) {
            if (names.stream().anyMatch(excluded.get(at).asMatchPredicate())) {
                used.add(exclude.get(at));
                isExcluded = true;
            }
        }
        return isExcluded;
    }

    private List<String> names(TableName table, String defaultSchema) {
        String schema = table.schema().isEmpty() ? defaultSchema : table.schema();
        List<String> names = new ArrayList<>(otherNames);
        names.add(table.table());
        if (!schema.isEmpty()) {
            names.addAll(prefixes(schema, 0));
            names.add(schema + "." + table.table());
        }
        return names;
    }

    /** The path cut at each dot from the given place on, and whole. */
    private static List<String> prefixes(String path, int from) {
        List<String> prefixes = new ArrayList<>();
        for (int dot = path.indexOf('.', from); dot >= 0; dot = path.indexOf('.', dot + 1)) {
            prefixes.add(path.substring(0, dot));
        }
        prefixes.add(path);
        return prefixes;
    }

    private static boolean matches(List<Pattern> globs, List<String> names) {
        return globs.stream().anyMatch(glob -> names.stream().anyMatch(glob.asMatchPredicate()));
    }

    private static Pattern compile(String glob) {
        String regex = Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }

    /** The globs, in a form that can key a cache. */
    @Override
    public String toString() {
        return "include " + include + ", exclude " + exclude;
    }
}
