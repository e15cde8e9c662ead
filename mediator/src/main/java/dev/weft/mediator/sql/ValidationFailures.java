package dev.weft.mediator.sql;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;

/** Says the validator's complaints in Weft's words, with a suggestion where a name is unknown. */
final class ValidationFailures {
    private static final Pattern COLUMN =
            Pattern.compile("Column '(.*?)' not found in (?:any table|table '(.*?)')(?:;.*)?", Pattern.DOTALL);
    private static final Pattern TABLE =
            Pattern.compile("(?:Table '(.*?)' not found|Unknown identifier '(.*?)').*", Pattern.DOTALL);
    private static final Pattern AMBIGUOUS =
            Pattern.compile("Column (?:name )?'(.*)' (?:is ambiguous|in NATURAL.* not unique.*)", Pattern.DOTALL);
    private static final Pattern UNGROUPED = Pattern.compile("Expression '(.*)' is not being grouped", Pattern.DOTALL);

    private ValidationFailures() {}

    static WeftException translate(CalciteContextException failure, ParsedQuery query, List<String> knownColumns) {
        String message = ColumnLabels.label(
                String.valueOf(Throwables.getRootCause(failure).getMessage()));
        Matcher column = COLUMN.matcher(message);
        if (column.matches()) {
            String name = column.group(1);
            List<String> others =
                    knownColumns.stream().filter(known -> !known.equals(name)).toList();
            String suggestion = Suggestion.didYouMean(name, others);
            return new WeftException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "There is no column " + name
                            + (column.group(2) == null
                                    ? (knownColumns.contains(name) ? " here" : "")
                                    : " in " + column.group(2))
                            + "." + (column.group(2) == null ? advice(name, query, suggestion) : suggestion),
                    failure);
        }
        Matcher table = TABLE.matcher(message);
        if (table.matches()) {
            String name = table.group(1) != null ? table.group(1) : table.group(2);
            return new WeftException(
                    ErrorCode.UNKNOWN_TABLE, "No table in FROM goes by the name " + name + ".", failure);
        }
        Matcher ambiguous = AMBIGUOUS.matcher(message);
        if (ambiguous.matches()) {
            return ambiguous(ambiguous.group(1));
        }
        Matcher ungrouped = UNGROUPED.matcher(message);
        if (ungrouped.matches()) {
            return ungrouped(ungrouped.group(1));
        }
        return new WeftException(
                ErrorCode.INVALID_QUERY,
                message.replaceAll(
                                "Expression '.*' is not in the select clause",
                                "With DISTINCT, ORDER BY can use only what is selected")
                        + ".",
                failure);
    }

    /** The usual reasons for a bare name that is no column. */
    private static String advice(String name, ParsedQuery query, String suggestion) {
        if (query.columnAliases().stream().anyMatch(alias -> alias.getSimple().equalsIgnoreCase(name))) {
            return " A name given with AS can stand alone in GROUP BY or ORDER BY. Elsewhere, repeat its expression."
                    + suggestion;
        }
        if (query.tableAliases().stream().anyMatch(alias -> alias.getSimple().equalsIgnoreCase(name))) {
            return " It is a table, and a whole row is not supported as a value: name its columns." + suggestion;
        }
        boolean quoted = query.columns().stream()
                .anyMatch(column -> column.names.equals(List.of(name)) && column.isComponentQuoted(0));
        return quoted && suggestion.isEmpty() ? " If it is text, put it in single quotes." : suggestion;
    }

    static WeftException ungrouped(String column) {
        return new WeftException(
                ErrorCode.INVALID_QUERY, "The column " + column + " must be in GROUP BY, or inside an aggregate.");
    }

    static WeftException ambiguous(String column) {
        return new WeftException(
                ErrorCode.AMBIGUOUS_NAME,
                "More than one column is named " + column
                        + ". Put its table before it, spell its case exactly, or rename one with AS.");
    }

    /** Calcite wraps Weft's own failures, and has some shapes of query that it cannot convert. */
    static WeftException unexpected(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .filter(WeftException.class::isInstance)
                .map(WeftException.class::cast)
                .findFirst()
                .orElseGet(() -> new WeftException(
                        ErrorCode.NOT_SUPPORTED,
                        "This form of query is not supported: it could not be planned. Moving a part of it into WITH may help,"
                                + " and --verbose shows where planning stopped.",
                        failure));
    }
}
