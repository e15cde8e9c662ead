package dev.weft.adapters.files.grid;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.inference.Doubt;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.Notation.DecimalMark;
import dev.weft.adapters.inference.Notation.Partial;
import dev.weft.adapters.inference.TextTally;
import dev.weft.adapters.inference.TextTally.Reading;
import dev.weft.adapters.source.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles each column's type from its own values, the user's options and the file's other columns, in words too. */
final class ColumnTypes {
    private final TableName table;
    private final FileOptions options;
    private final List<ColumnSurvey> columns;
    private final boolean commaParted;
    private final Partial assumed;
    private final SetMultimap<String, String> namesByChoice = LinkedHashMultimap.create();
    private final List<String> doubts = new ArrayList<>();

    ColumnTypes(TableName table, FileOptions options, List<ColumnSurvey> columns, boolean commaParted) {
        this.table = table;
        this.options = options;
        this.columns = columns;
        this.commaParted = commaParted;
        List<Partial> shown =
                columns.stream().map(column -> column.tally().shown()).toList();
        this.assumed = options.assumed()
                .orElse(new Partial(
                        agreed(shown.stream().map(Partial::mark)),
                        agreed(shown.stream().map(Partial::order)),
                        null));
    }

    private static <T> @Nullable T agreed(Stream<@Nullable T> choices) {
        List<T> distinct = choices.filter(Objects::nonNull).distinct().toList();
        return distinct.size() == 1 ? distinct.get(0) : null;
    }

    GridLayout.Placed place(int position, String name) {
        ColumnSurvey survey = columns.get(position);
        Reading reading = Reading.TEXT;
        if (options.isText(name)) {
            namesByChoice.put("Kept as text, as weft.yaml says", name);
        } else {
            reading = survey.tally().settle(options.forced(name), assumed, commaParted);
            choices(survey.tally(), reading).forEach(choice -> namesByChoice.put(choice, name));
        }
        Column column = reading.type().column(name, "text");
        Doubt doubt = reading.doubt();
        if (doubt != null) {
            column = column.undecided(explain(doubt, name));
            doubts.add(column.doubt());
        }
        return new GridLayout.Placed(position, column, reading.notation(), survey.isAlwaysQuoted());
    }

    /** Of the columns that were placed. */
    List<String> notes() {
        Stream<String> choices = namesByChoice.asMap().entrySet().stream()
                .map(choice -> choice.getKey() + ": " + String.join(", ", choice.getValue()) + ".");
        return Stream.concat(choices, doubts.stream()).toList();
    }

    private static List<String> choices(TextTally tally, Reading reading) {
        List<String> choices = new ArrayList<>();
        Notation notation = reading.notation();
        DataType type = reading.type().intended();
        if (type.isNumber()
                && (notation != null || (tally.hasOpenNumbers() && tally.shown().mark() == null))) {
            boolean comma = notation != null && notation.mark() == DecimalMark.COMMA;
            choices.add("Numbers read with a decimal " + (comma ? "comma" : "point"));
        }
        if (type.isTemporal() && notation != null && tally.dependsOnOrder()) {
            choices.add("Dates read "
                    + notation.order().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        }
        if (type.isTemporal() && notation != null && tally.hasShortYears()) {
            choices.add("Years of two digits read as " + notation.firstYear() + " to " + (notation.firstYear() + 99));
        }
        return choices;
    }

    private String explain(Doubt doubt, String name) {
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
        String key = table.local().matches("[\\w-]+")
                ? table.local()
                : "'" + table.local().replace("'", "''") + "'";
        return "%s.%s stays text, because %s. To decide, add `tables: {%s: {options: {%s}}}` (%s) to the source %s in weft.yaml."
                .formatted(table, name, cause, key, option, others, table.source());
    }
}
