package dev.weft.adapters.files.format;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.Doubt;
import dev.weft.adapters.inference.Notation.DateOrder;
import dev.weft.adapters.inference.Notation.DecimalMark;
import dev.weft.adapters.inference.Notation.Partial;
import dev.weft.adapters.source.SourceConfig;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code weft.yaml} says on how to read one table's file. The table's own options beat its source's. */
public final class FileOptions {
    /** Among a source's options, those of each table by its name. */
    private static final String TABLES = "tables";

    private static final String COLUMNS = "columns";
    private static final String TEXT = "text";
    private static final String MISSING = "missing";
    private static final Map<String, DecimalMark> MARKS =
            ImmutableMap.of("point", DecimalMark.POINT, "comma", DecimalMark.COMMA);
    private static final Map<String, DateOrder> ORDERS = Maps.uniqueIndex(List.of(DateOrder.values()), DateOrder::word);
    private static final Map<String, Partial> COLUMN_NOTATIONS = columnNotations();
    private static final Map<String, String> CHARACTER_NAMES = Map.of("tab", "\t", "space", " ", "none", "");
    private static final Rule COUNT = new Rule("a whole number from 0", value -> value instanceof Integer n && n >= 0);
    private static final Rule CHARACTER = new Rule(
            "one character in quotes, or tab, space or none",
            value -> value instanceof String text && (text.matches("[^\r\n]") || CHARACTER_NAMES.containsKey(text)));
    private static final Map<String, Rule> RULES = ImmutableMap.<String, Rule>builder()
            .put("encoding", new Rule("the name of an encoding, such as UTF-8 or windows-1252", FileOptions::isCharset))
            .put("delimiter", CHARACTER)
            .put("quote", CHARACTER)
            .put("escape", CHARACTER)
            .put("trim", new Rule("true or false", value -> value instanceof Boolean))
            .put("empty_quotes", new Rule("text or missing", List.of(TEXT, MISSING)::contains))
            .put("skip", COUNT)
            .put(
                    "header",
                    new Rule(
                            "true, false or a number of rows",
                            value -> value instanceof Boolean || COUNT.allows().test(value)))
            .put("names", new Rule("a list of column names", value -> value instanceof List<?>))
            .put("footer", new Rule("a whole number from 0 to 100", value -> isBetween(value, 0, 100)))
            .put("decimal", new Rule("point or comma", MARKS::containsKey))
            .put("dates", new Rule("day-first, month-first or year-first", ORDERS::containsKey))
            .put("first_year", new Rule("a year, such as 1930", value -> isBetween(value, 1000, 9000)))
            .put(
                    COLUMNS,
                    new Rule(
                            "a map from column names to " + TEXT + ", " + String.join(", ", COLUMN_NOTATIONS.keySet()),
                            value -> value instanceof Map<?, ?> columns
                                    && columns.values().stream()
                                            .allMatch(each -> each.equals(TEXT) || COLUMN_NOTATIONS.containsKey(each))))
            .put(
                    "records",
                    new Rule("the key of an array, with dots if it is nested", value -> value instanceof String))
            .put(
                    "parts",
                    new Rule(
                            "false, or a folder or glob for each table, as in {sales: 'sales-*.csv'}",
                            value -> value instanceof Boolean
                                    || (value instanceof Map<?, ?> tables
                                            && tables.values().stream().allMatch(String.class::isInstance))))
            .put("copy", new Rule("true or false", value -> value instanceof Boolean))
            .buildOrThrow();

    private record Rule(String expected, Predicate<Object> allows) {}

    private final TableName table;
    private final Map<?, ?> ofSource;
    private final Map<?, ?> ofTable;

    public FileOptions(SourceConfig config, TableName table) {
        check(config);
        this.table = table;
        this.ofSource = config.options();
        this.ofTable = map(map(ofSource.get(TABLES)).get(table.local()));
    }

    /** Fails on the first option that is unknown or has a wrong value. */
    public static void check(SourceConfig config) {
        Map<String, Object> own = new LinkedHashMap<>(config.options());
        map(own.remove(TABLES)).forEach((name, options) -> check(map(options), "table " + config.name() + "." + name));
        check(own, "source " + config.name());
    }

    /** Fails if options are given for a table that the source does not have. */
    public static void checkTables(SourceConfig config, Collection<String> tables) {
        for (Object name : map(config.options().get(TABLES)).keySet()) {
            if (!tables.contains(name.toString())) {
                throw mistake("source " + config.name() + " has options for " + name + ", but no such table."
                        + Suggestion.didYouMean(name.toString(), tables));
            }
        }
    }

    private static void check(Map<?, ?> options, String owner) {
        options.forEach((name, value) -> {
            Rule rule = RULES.get(name.toString());
            if (rule == null) {
                throw mistake(owner + " has the unknown option " + name + "."
                        + Suggestion.didYouMean(name.toString(), RULES.keySet()) + " Files can have: "
                        + String.join(", ", RULES.keySet()) + ".");
            }
            if (!rule.allows().test(value)) {
                throw mistake("the option " + name + " of " + owner + " must be " + rule.expected() + ", not "
                        + (value.equals("") ? "empty" : value) + ".");
            }
        });
    }

    /** Fails if the table's options name a column that it does not have. Only the shown ones are suggested. */
    public void checkColumns(Collection<String> all, Collection<String> shown) {
        for (Object name : map(ofTable.get(COLUMNS)).keySet()) {
            if (!all.contains(name.toString())) {
                throw wrong("it has no column " + name + "." + Suggestion.didYouMean(name.toString(), shown));
            }
        }
    }

    /** The failure for options that do not fit each other, or the file. */
    public WeftException wrong(String problem) {
        return mistake("the options for table " + table + " do not fit: " + problem);
    }

    /** Why a column stays text, and the option that decides it. */
    public String explain(Doubt doubt, String name) {
        String cause = switch (doubt) {
            case DECIMAL_MARK ->
                "nothing in the file shows whether the mark in numbers like 1.234 or 1,234 parts"
                        + " decimals or thousands";
            case MIXED_DECIMAL_MARKS ->
                "its numbers have both decimal points and decimal commas, so that those like"
                        + " 1.234 or 1,234 are ambiguous";
            case DATE_ORDER -> "its dates are ambiguous: each fits both day-first and month-first";
            case MIXED_DATE_ORDERS -> "some of its dates are day-first and some month-first";
            case PLACE_OF_YEAR -> "its dates are ambiguous: the year of two digits may come first or last";
            case CENTURY -> "its years of two digits are ambiguous: 55 may be 1955 or 2055";
        };
        String option = switch (doubt) {
            case DECIMAL_MARK, MIXED_DECIMAL_MARKS -> "decimal: point";
            case DATE_ORDER, MIXED_DATE_ORDERS -> "dates: day-first";
            case PLACE_OF_YEAR -> "dates: year-first";
            case CENTURY -> "first_year: 1930";
        };
        String others = switch (doubt) {
            case DECIMAL_MARK, MIXED_DECIMAL_MARKS -> "or comma, if that is what parts decimals";
            case DATE_ORDER, MIXED_DATE_ORDERS -> "or month-first";
            case PLACE_OF_YEAR -> "or day-first, or month-first";
            case CENTURY -> "the earliest year that is meant";
        };
        return "%s.%s stays text, because %s. To decide, %s.".formatted(table, name, cause, howToSet(option, others));
    }

    /** Tells the user where to write an option for this table, with a remark on its value. */
    public String howToSet(String option, String remark) {
        String key = table.local().matches("[\\w-]+")
                ? table.local()
                : "'" + table.local().replace("'", "''") + "'";
        return "add `tables: {%s: {options: {%s}}}` (%s) to the source %s in weft.yaml"
                .formatted(key, option, remark, table.source());
    }

    public Optional<Charset> encoding() {
        return get("encoding").map(name -> Charset.forName(name.toString()));
    }

    /** The {@code delimiter}, {@code quote} or {@code escape}; "" for none. */
    public Optional<String> character(String name) {
        return get(name).map(Object::toString).map(text -> CHARACTER_NAMES.getOrDefault(text, text));
    }

    /** The array that holds a JSON file's records; "" if its object is the one record. */
    public Optional<String> records() {
        return get("records").map(String.class::cast);
    }

    /** Whether a large table may be copied into the cache. */
    public boolean allowsCopy() {
        return !get("copy").equals(Optional.of(false));
    }

    public Optional<Boolean> trim() {
        return get("trim").map(Boolean.class::cast);
    }

    /** Whether {@code ""} stands for NULL, and not for empty text. */
    public Optional<Boolean> quotesNull() {
        return get("empty_quotes").map(MISSING::equals);
    }

    /** The number of lines above the table. */
    public Optional<Integer> skip() {
        return get("skip").map(Integer.class::cast);
    }

    /** The number of rows above the data, of which the first holds the names. */
    public Optional<Integer> header() {
        return get("header").map(value -> value instanceof Integer rows ? rows : value.equals(true) ? 1 : 0);
    }

    /** The number of rows below the data, blank ones not counted. */
    public Optional<Integer> footer() {
        return get("footer").map(Integer.class::cast);
    }

    public Optional<List<String>> names() {
        return get("names")
                .map(names -> ((List<?>) names).stream().map(String::valueOf).toList());
    }

    public boolean isText(String column) {
        return column(column).equals(TEXT);
    }

    /** The notation that was set for this very column or table. */
    public Partial forced(String column) {
        return COLUMN_NOTATIONS.getOrDefault(column(column), Partial.UNKNOWN).orElse(notation(ofTable));
    }

    /** The notation that was set for the source. Its files may differ, so a column's own values beat it. */
    public Partial assumed() {
        return notation(ofSource);
    }

    private String column(String name) {
        Object own = map(ofTable.get(COLUMNS)).get(name);
        return String.valueOf(own != null ? own : map(ofSource.get(COLUMNS)).get(name));
    }

    private Optional<Object> get(String name) {
        return Optional.ofNullable(ofTable.containsKey(name) ? ofTable.get(name) : ofSource.get(name));
    }

    private static Partial notation(Map<?, ?> options) {
        return new Partial(
                MARKS.get(String.valueOf(options.get("decimal"))),
                ORDERS.get(String.valueOf(options.get("dates"))),
                (Integer) options.get("first_year"));
    }

    private static Map<String, Partial> columnNotations() {
        Map<String, Partial> notations = new LinkedHashMap<>();
        MARKS.forEach((name, mark) -> notations.put("decimal-" + name, new Partial(mark, null, null)));
        ORDERS.forEach((name, order) -> notations.put(name, new Partial(null, order, null)));
        return notations;
    }

    private static Map<?, ?> map(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }

    private static boolean isBetween(Object value, int least, int most) {
        return value instanceof Integer number && number >= least && number <= most;
    }

    private static boolean isCharset(Object value) {
        return value instanceof String name && name.matches("[A-Za-z0-9][\\w.:+-]*") && Charset.isSupported(name);
    }

    private static WeftException mistake(String problem) {
        return new WeftException(ErrorCode.BAD_WORKSPACE, "In weft.yaml, " + problem);
    }
}
