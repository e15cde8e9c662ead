package dev.weft.mediator.review;

import static dev.weft.mediator.review.TypedAnswer.unclear;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.Column;
import dev.weft.mediator.output.Formulas;
import dev.weft.mediator.worksheet.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the answer to one question on a cell means.
 *
 * <p>A spreadsheet that rewrites a copy of the value has rewritten the value beside it in the same way. So where the
 * column {@code value} came back as 2134 for 02134, the answer 2134 confirms 02134. Where such evidence is missing and
 * two meanings remain, the answer is refused.
 */
final class AnswerText {
    static final String NULL = "NULL";

    /** A spreadsheet swallows an apostrophe that is typed first, and may curl them. */
    private static final Pattern NULL_WORD = Pattern.compile("(?i)['‘’]?(null)['’]");

    private static final Pattern QUOTED = Pattern.compile("(?s)['‘’](.*)['’]");
    private static final Pattern WORDS = Pattern.compile("(?is)(?!(?:true|false)$)\\p{L}(?:.*\\S)?");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"([^\"]*)\"|'(0\\d{2,})");
    private static final Pattern FAILED_FORMULA =
            Pattern.compile("#(?:[A-Z/0]+[!?]|N/A|#{2,})|Err:\\d+|=\\$?[A-Z]{1,3}\\$?\\d+");

    private final AskedCell cell;
    private final Column column;
    private final SheetNotation habits;

    AnswerText(AskedCell cell, Column column, SheetNotation habits) {
        this.cell = cell;
        this.column = column;
        this.habits = habits;
    }

    /** A value as it is written for an answer, so that a copy of it means that value. */
    static String written(@Nullable String value) {
        return value == null ? NULL : value.equals(NULL) ? "'" + NULL + "'" : value;
    }

    /** The value that a person typed at a prompt. */
    @Nullable
    String typed(String answer) {
        return read(answer, null);
    }

    /** The value on a line of a worksheet. */
    @Nullable
    String returned(Reply reply) {
        return read(reply.answer(), reply);
    }

    private @Nullable String read(String answer, @Nullable Reply reply) {
        String text = Notation.trim(answer);
        if (text.equals(NULL)) {
            return null;
        }
        List<String> copied = copied(answer, reply);
        if (copied.size() > 1) {
            throw unclear("The answer " + text + " may be the value " + copied.get(0) + " or the suggestion "
                    + copied.get(1)
                    + ", which a spreadsheet shows alike. Write the one that you mean, in apostrophes: '"
                    + copied.get(1) + "'.");
        }
        if (!copied.isEmpty()) {
            return copied.get(0);
        }
        Optional<String> literal = literal(text);
        if (literal.isPresent()) {
            return literal.get();
        }
        DataType type = column.valueType();
        if (text.equalsIgnoreCase(NULL)) {
            if (type.kind() != DataType.Kind.TEXT) {
                return null;
            }
            throw unclear(
                    "The answer " + text + " is unclear. Write NULL for no value, or '" + text + "' for the word.");
        }
        if (reply != null) {
            refuseDamage(text, reply);
        }
        // A code among numbers keeps its zeros, if the column can hold them.
        if (column.mostly() != null && Rewrites.isPadded(text)) {
            return text;
        }
        return TypedAnswer.spelt(text, type, reply != null && reply.isExact() ? new SheetNotation() : habits);
    }

    /** Which of the value and the suggestion the answer is a copy of. */
    private List<String> copied(String answer, @Nullable Reply reply) {
        List<String> copied = new ArrayList<>();
        for (String original : cell.shown()) {
            if (answer.equals(original) || answer.equals(Formulas.disarmed(original))) {
                copied.add(original);
            } else if (reply != null && isRewrittenCopy(original, reply)) {
                copied.add(original);
            }
        }
        // Two spellings of one number or date are one value in a column of that type.
        return copied.size() > 1 && column.type().kind() != DataType.Kind.TEXT && isOneValue(copied)
                ? copied.subList(0, 1)
                : copied;
    }

    private static boolean isOneValue(List<String> texts) {
        return Rewrites.isSameNumber(texts.get(0), texts.get(1));
    }

    private boolean isRewrittenCopy(String original, Reply reply) {
        String text = Notation.trim(reply.answer());
        boolean isAsBeside = reply.answer().equals(beside(original, reply));
        return (isAsBeside && Rewrites.turns(Notation.trim(original), Formulas.restored(text)))
                || (reply.isExact()
                        && Rewrites.spoils(original, text)
                        && !cell.shown().contains(text));
    }

    /** What has become of the value or the suggestion in its own column. */
    private @Nullable String beside(String original, Reply reply) {
        return reply.cells().get(original.equals(cell.value()) ? CellSheet.VALUE : CellSheet.SUGGESTION);
    }

    /** The text inside the marks that say "exactly this". Apostrophes around ordinary words are part of them. */
    private static Optional<String> literal(String text) {
        Matcher word = NULL_WORD.matcher(text);
        if (word.matches()) {
            return Optional.of(word.group(1));
        }
        Matcher quoted = QUOTED.matcher(text);
        if (quoted.matches() && !WORDS.matcher(quoted.group(1)).matches()) {
            return Optional.of(quoted.group(1));
        }
        Matcher kept = KEPT_AS_TEXT.matcher(text);
        if (kept.matches()) {
            return Optional.of(Objects.requireNonNullElse(kept.group(1), kept.group(2)));
        }
        return Optional.of(Formulas.restored(text)).filter(restored -> !restored.equals(text));
    }

    private void refuseDamage(String text, Reply reply) {
        String remedy = " Write the right value in apostrophes, as in '007', which a spreadsheet leaves alone.";
        if (FAILED_FORMULA.matcher(text).matches()) {
            throw unclear("The answer " + text + " is a formula or its error, and no value." + remedy);
        }
        boolean isText = column.type().kind() == DataType.Kind.TEXT;
        for (String original : cell.shown()) {
            String beside = beside(original, reply);
            boolean mayBeCopy = reply.answer().equals(beside)
                    || Rewrites.isCutShort(original, text)
                    || (isText
                            && (Rewrites.isPadded(original) || column.mostly() == null)
                            && Rewrites.spoils(original, text));
            if (mayBeCopy) {
                throw unclear("The answer " + text + " may be meant, or be what a spreadsheet made of " + original + "."
                        + remedy);
            }
            boolean dropsZeros =
                    isText && Rewrites.isPadded(original) && beside != null && Rewrites.spoils(original, beside);
            if (dropsZeros && text.matches("[1-9]\\d*") && text.length() < original.length()) {
                throw unclear(
                        "The answer " + text + " may have lost zeros at its start, as " + original + " has." + remedy);
            }
        }
        if (Interpretations.isScientific(text) && mayHaveLostDigits(text)) {
            throw unclear("The answer " + text + " may have lost digits in a spreadsheet." + remedy);
        }
    }

    /** A spreadsheet shortens to six digits, so with fewer the number was round, unless it is the value's own start. */
    private boolean mayHaveLostDigits(String text) {
        DataType type = column.valueType();
        if (type.kind() == DataType.Kind.DOUBLE || type.kind() == DataType.Kind.REAL) {
            return false;
        }
        return !type.isNumber()
                || Interpretations.numbers(text).values().stream()
                        .anyMatch(number -> number.scale() < 0 && number.precision() >= Rewrites.SCIENTIFIC_DIGITS)
                || cell.shown().stream()
                        .anyMatch(original -> Rewrites.turns(original, text) && !Rewrites.isSameNumber(original, text));
    }
}
