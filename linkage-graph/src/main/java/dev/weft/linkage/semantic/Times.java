package dev.weft.linkage.semantic;

import static dev.weft.linkage.semantic.Forms.engine;
import static dev.weft.linkage.semantic.Forms.joined;
import static dev.weft.linkage.semantic.Forms.replace;
import static dev.weft.linkage.semantic.Forms.without;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Dates and times that are stored as text. */
final class Times {
    private static final String DAY = "(?:0?[1-9]|[12]\\d|3[01])";
    private static final String MONTH = "(?:0?[1-9]|1[0-2])";
    private static final String MONTH_NAME =
            "(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
                    + "|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String WEEKDAY = "(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )";
    private static final String YEAR = "[12]\\d{3}";
    private static final String GAP = "(?:[-/.]|[.,]? )";
    private static final String CLOCK = "(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,9})?)?(?: ?(?i:[ap]m))?";
    private static final String DATE = Stream.of(
                    YEAR + "[-/.]" + MONTH + "[-/.]" + DAY,
                    DAY + "[-/.]" + MONTH + "[-/.]" + YEAR,
                    MONTH + "[-/.]" + DAY + "[-/.]" + YEAR,
                    DAY + GAP + MONTH_NAME + GAP + YEAR,
                    MONTH_NAME + GAP + DAY + GAP + YEAR)
            .collect(Collectors.joining("|", "(?:", ")"));

    /** The brackets and the colon before the hour are those of web servers' logs. */
    static final SemanticType DATE_TIME = BuiltIn.matching(
                    "date-time",
                    Hints.of("0-9A-Za-z ,./:+[]-", "", 8, 64),
                    "\\[?" + WEEKDAY + "?" + DATE + "(?:(?:[T:]|,? )" + CLOCK
                            + "(?: ?(?:Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?))?)?\\]?",
                    Times::instant)
            .orderedBy(instant -> instant)
            .asMeasure();

    static final SemanticType TIME_OF_DAY = BuiltIn.matching(
                    "time-of-day",
                    Hints.of("0-9:.apmAPM ", ":", 4, 21),
                    CLOCK,
                    text -> Expressions.tryCast(text, DataType.TIME))
            .orderedBy(time -> time)
            .asMeasure();

    private Times() {}

    private static RexNode instant(RexNode text) {
        String clock = "(?:[T:]|,? )(\\d\\d?:\\d\\d[^\\]]*)";
        RexNode day = replace(without(text, "^\\[?" + WEEKDAY + "?|" + clock + "|\\]"), "[-/., ]+", " ");
        RexNode time = replace(replace(text, "^.*?(?:" + clock + ")?\\]?$", " \\1"), " ?(Z|UTC|GMT)$", "");
        // The engine reads an offset only straight after the seconds.
        RexNode spelt = replace(time, "^( \\d+:\\d+)(:[\\d.]+)? ?([+-].*)$", "\\1\\2:00\\3");
        return Expressions.tryCast(
                joined(engine("read_date", day), replace(spelt, "(:\\d+:[\\d.]+):00", "\\1")), DataType.TIMESTAMPTZ);
    }
}
