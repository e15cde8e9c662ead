package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Map.entry;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/** {@code to_char} and its inverses. The formats of times are said through strftime's, and {@link NumberFormat} has those of numbers. */
final class TimeFormats {
    private static final Map<String, String> CODES = Map.ofEntries(
            entry("YYYY", "%Y"),
            entry("IYYY", "%G"),
            entry("YY", "%y"),
            entry("MM", "%m"),
            entry("MONTH", "%B"),
            entry("MON", "%b"),
            entry("DDD", "%j"),
            entry("DD", "%d"),
            entry("DAY", "%A"),
            entry("DY", "%a"),
            entry("ID", "%u"),
            entry("IW", "%V"),
            entry("HH24", "%H"),
            entry("HH12", "%I"),
            entry("HH", "%I"),
            entry("MI", "%M"),
            entry("SS", "%S"),
            entry("MS", "%g"),
            entry("US", "%f"),
            entry("AM", "%p"),
            entry("PM", "%p"));
    private static final Pattern PIECE = Pattern.compile(
            "\"([^\"]*)\"?|(FM)?(YYYY|IYYY|YY|MONTH|MON|MM|DDD|DD|DAY|DY|ID|IW|HH24|HH12|HH|MI|SSSS|SS|MS|US|AM|PM|Q|D|WW|W"
                    + "|TZ|OF|TH|CC|RM|BC|AD|FF|FX|TM|J|Y|I)(TH)?|(.)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private static final Set<String> NAMES = Set.of("MONTH", "MON", "DAY", "DY", "AM", "PM");
    private static final Map<String, String> INTERVAL_FIELDS =
            Map.of("DD", "day", "HH24", "hour", "MI", "minute", "SS", "second");

    /** The width to which names of months and days are padded. */
    private static final int NAME_WIDTH = 9;

    private TimeFormats() {}

    static RexNode print(String name, List<RexNode> operands) {
        RexNode value = Casts.settled(operands.get(0));
        if (Expressions.typeOf(value).isNumber()) {
            String format = Expressions.constantText(name, operands.get(1));
            NumberFormat unused = NumberFormat.of(format);
            boolean binary = Set.of(SqlTypeName.REAL, SqlTypeName.DOUBLE)
                    .contains(value.getType().getSqlTypeName());
            return Function.call(
                    "print_number",
                    Types.toCalcite(DataType.TEXT),
                    List.of(
                            Expressions.cast(value, DataType.TEXT),
                            Literals.text(format),
                            Literals.text(String.valueOf(binary))));
        }
        if (Expressions.typeOf(value).kind() == DataType.Kind.TIME) {
            value = call("+", Literals.of(LocalDate.EPOCH, DataType.DATE), value);
        }
        boolean interval = Expressions.typeOf(value).kind() == DataType.Kind.INTERVAL;
        if (!interval && !Expressions.typeOf(value).isTemporal()) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "to_char is supported only for numbers, dates, times, timestamps and intervals.");
        }
        List<RexNode> pieces = new ArrayList<>(List.of(Literals.text("")));
        Matcher piece = PIECE.matcher(Expressions.constantText(name, operands.get(1)));
        while (piece.find()) {
            String field = piece.group(3);
            if (field == null) {
                pieces.add(Literals.text(plainText(piece)));
                continue;
            }
            boolean unpadded = piece.group(2) != null;
            RexNode printed = interval ? printOfInterval(value, field, unpadded) : print(value, field, unpadded);
            pieces.add(printed);
            if (piece.group(4) != null && !NAMES.contains(field.toUpperCase(Locale.ROOT))) {
                pieces.add(call(piece.group(4).equals("TH") ? "upper" : "lower", ordinalSuffix(printed)));
            }
        }
        return call("case", call("is not null", value), call("concat", pieces), Literals.of(null, DataType.TEXT));
    }

    private static RexNode print(RexNode value, String typed, boolean unpadded) {
        String field = typed.toUpperCase(Locale.ROOT);
        if (field.equals("Q")) {
            return call("extract", Literals.text("quarter"), value);
        }
        if (field.equals("W") || field.equals("WW")) {
            RexNode day = call("time_field", Literals.text(field.equals("W") ? "day" : "doy"), value);
            RexNode week = Expressions.cast(
                    call("/", call("+", day, Literals.integer(6)), Literals.integer(7)), DataType.TEXT);
            return unpadded ? week : call("lpad", week, Literals.integer(field.length()), Literals.text("0"));
        }
        if (field.equals("D")) {
            return call("+", call("extract", Literals.text("dow"), value), Literals.integer(1));
        }
        RexNode text = call("print_time", value, Literals.text(code(typed)));
        if (!NAMES.contains(field)) {
            return unpadded ? Expressions.cast(text, DataType.INTEGER) : text;
        }
        if (typed.equals(field) || Character.isLowerCase(typed.charAt(0))) {
            text = call(typed.equals(field) ? "upper" : "lower", text);
        }
        return field.matches("MONTH|DAY") && !unpadded ? call("rpad", text, Literals.integer(NAME_WIDTH)) : text;
    }

    /** A part of an interval may be negative, or have more than two digits. The sign of days counts as a digit. */
    private static RexNode printOfInterval(RexNode value, String typed, boolean unpadded) {
        String field = INTERVAL_FIELDS.get(typed.toUpperCase(Locale.ROOT));
        if (field == null) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "The format code " + typed + " is not supported for an interval. Use DD, HH24, MI and SS.");
        }
        RexNode number = Expressions.cast(call("time_field", Literals.text(field), value), DataType.TEXT);
        return unpadded
                ? number
                : call(
                        "regexp_replace",
                        number,
                        Literals.text(field.equals("day") ? "^()([0-9])$" : "^(-?)([0-9])$"),
                        Literals.text("\\10\\2"));
    }

    private static RexNode ordinalSuffix(RexNode printed) {
        RexNode lastTwo = call("%", call("abs", Expressions.cast(printed, DataType.INTEGER)), Literals.integer(100));
        RexNode last = call("%", lastTwo, Literals.integer(10));
        List<RexNode> branches = new ArrayList<>(
                List.of(call("=", call("/", lastTwo, Literals.integer(10)), Literals.integer(1)), Literals.text("th")));
        List<String> suffixes = List.of("st", "nd", "rd");
        for (int digit = 1; digit <= suffixes.size(); digit++) {
            branches.add(call("=", last, Literals.integer(digit)));
            branches.add(Literals.text(suffixes.get(digit - 1)));
        }
        branches.add(Literals.text("th"));
        return call("case", branches);
    }

    static RexNode parse(String name, List<RexNode> operands) {
        StringBuilder format = new StringBuilder();
        Matcher piece = PIECE.matcher(Expressions.constantText(name, operands.get(1)));
        while (piece.find()) {
            if (piece.group(4) != null) {
                throw unsupported(piece.group(4));
            }
            format.append(piece.group(3) == null ? plainText(piece).replace("%", "%%") : code(piece.group(3)));
        }
        RexNode parsed = call("parse_time", operands.get(0), Literals.text(format.toString()));
        if (!format.toString().replace("%%", "").contains("%y")) {
            return parsed;
        }
        // PostgreSQL reads two digits as a year from 1970 on, and strftime from 1969.
        RexNode early = call("<", parsed, Literals.of(LocalDate.EPOCH, DataType.DATE));
        return call("case", early, call("+", parsed, Literals.of(new Interval(1200, 0, 0), DataType.INTERVAL)), parsed);
    }

    static RexNode parseNumber(String name, List<RexNode> operands) {
        String format = Expressions.constantText(name, operands.get(1));
        int scale = Math.min(DataType.MAX_PRECISION, NumberFormat.of(format).fractionDigits());
        return Function.call(
                "parse_number",
                Types.toCalcite(DataType.trimmedDecimal(DataType.MAX_PRECISION, scale)),
                List.of(Expressions.cast(operands.get(0), DataType.TEXT), Literals.text(format)));
    }

    private static String plainText(Matcher piece) {
        return piece.group(1) != null ? piece.group(1) : piece.group(5);
    }

    private static String code(String field) {
        String code = CODES.get(field.toUpperCase(Locale.ROOT));
        if (code == null) {
            throw unsupported(field);
        }
        return code;
    }

    private static WeftException unsupported(String code) {
        return new WeftException(
                ErrorCode.NOT_SUPPORTED,
                "The format code " + code + " is not supported. Put plain text in double quotes.");
    }
}
