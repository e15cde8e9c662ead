package dev.weft.adapters.inference;

import dev.weft.adapters.inference.Notation.DecimalMark;
import org.jspecify.annotations.Nullable;

/** The numbers of a column, counted once as if decimals had a point and once as if they had a comma. */
final class MarkTally {
    /** One mark holds if it is shown this many times as often as the other. */
    private static final int DOMINANCE = 20;

    private final Tally withPoint = new Tally();
    private final Tally withComma = new Tally();
    private long onlyPoint;
    private long onlyComma;
    private boolean openPoints;
    private boolean openCommas;
    private boolean mayAllBeCodes = true;
    private boolean respelt;

    /** Takes a number that is plainly spelt. Returns false if it means the same in both notations, and is not kept. */
    boolean addPlain(String text, Number value) {
        mayAllBeCodes = false;
        int point = value instanceof Long ? -1 : text.indexOf('.');
        Object grouped =
                point > 0 && text.length() - point == ".000".length() ? NumberText.read(text, DecimalMark.COMMA) : null;
        if (grouped == null) {
            onlyPoint += point >= 0 ? 1 : 0;
            return false;
        }
        openPoints = true;
        withPoint.add(value);
        withComma.add(grouped);
        return true;
    }

    /** Takes text that is no plain value. Returns false if it is no number in either notation. */
    boolean add(String text) {
        Object point = NumberText.read(text, DecimalMark.POINT);
        Object comma = NumberText.read(text, DecimalMark.COMMA);
        if (point == null && comma == null) {
            return false;
        }
        respelt = true;
        mayAllBeCodes = mayAllBeCodes && NumberText.mayBeCode(text);
        withPoint.add(point == null ? Spelling.Mark.WORDS : point);
        withComma.add(comma == null ? Spelling.Mark.WORDS : comma);
        if (comma == null) {
            onlyPoint++;
        } else if (point == null) {
            onlyComma++;
        } else if (!point.equals(comma)) {
            openCommas |= text.indexOf(',') >= 0;
            openPoints |= text.indexOf('.') >= 0;
        }
        return true;
    }

    Tally under(DecimalMark mark) {
        return mark == DecimalMark.POINT ? withPoint : withComma;
    }

    /** The mark that the values themselves show. */
    @Nullable
    DecimalMark shown() {
        if (onlyPoint + onlyComma == 0 || isMixed()) {
            return null;
        }
        return onlyPoint > onlyComma ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    /** Whether some value reads as two different numbers. */
    boolean isOpen() {
        return openPoints || openCommas;
    }

    boolean hasOpenCommas() {
        return openCommas;
    }

    boolean isMixed() {
        return isOpen() && Math.min(onlyPoint, onlyComma) * DOMINANCE > Math.max(onlyPoint, onlyComma);
    }

    boolean mayAllBeCodes() {
        return mayAllBeCodes;
    }

    /** Whether {@link Spelling} alone would not read all values as this mark does. */
    boolean needsNotation(DecimalMark mark) {
        return respelt || (openPoints && mark == DecimalMark.COMMA);
    }
}
