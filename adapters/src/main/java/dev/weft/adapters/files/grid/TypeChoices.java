package dev.weft.adapters.files.grid;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.inference.Doubt;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.Notation.DecimalMark;
import dev.weft.adapters.inference.Notation.Partial;
import dev.weft.adapters.inference.TextTally;
import dev.weft.adapters.inference.TextTally.Reading;
import dev.weft.adapters.source.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles each column's type from its own values, the user's options and the file's other columns, in words too. */
final class TypeChoices {
    private final FileOptions options;
    private final List<ColumnSurvey> columns;
    private final boolean commaParted;
    private final boolean nullIsBare;
    private final Partial assumed;
    private final SetMultimap<String, String> namesByChoice = LinkedHashMultimap.create();
    private final List<String> doubts = new ArrayList<>();
    private final List<String> unsureOfEmpty = new ArrayList<>();

    TypeChoices(FileOptions options, List<ColumnSurvey> columns, boolean commaParted) {
        this.options = options;
        this.columns = columns;
        this.commaParted = commaParted;
        this.nullIsBare = ColumnSurvey.showBareNull(columns);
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
            column = column.undecided(options.explain(doubt, name));
            doubts.add(column.doubt());
        }
        boolean quotesNull = options.quotesNull().orElse(survey.isAlwaysQuoted() && !nullIsBare);
        if (quotesNull
                && options.quotesNull().isEmpty()
                && survey.hasEmptyQuotes()
                && reading.type().equals(InferredType.TEXT)) {
            unsureOfEmpty.add(name);
        }
        return new GridLayout.Placed(position, column, reading.notation(), quotesNull);
    }

    /** Of the columns that were placed. */
    List<String> notes() {
        Stream<String> choices = namesByChoice.asMap().entrySet().stream()
                .map(choice -> choice.getKey() + ": " + String.join(", ", choice.getValue()) + ".");
        return Streams.concat(choices, emptyQuotesNote().stream(), doubts.stream())
                .toList();
    }

    private Optional<String> emptyQuotesNote() {
        return unsureOfEmpty.isEmpty()
                ? Optional.empty()
                : Optional.of("\"\" read as NULL: " + String.join(", ", unsureOfEmpty)
                        + ". Every field there is quoted, so the file does not show whether it means empty text."
                        + " If it does, " + options.howToSet("empty_quotes: text", "or missing, for NULL") + ".");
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
            choices.add("Dates read " + notation.order().word());
        }
        if (type.isTemporal() && notation != null && tally.hasShortYears()) {
            choices.add("Years of two digits read as " + notation.firstYear() + " to " + (notation.firstYear() + 99));
        }
        return choices;
    }
}
