package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.text.Respellings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds quantities whose unit is not written as their column writes it: "5 kg." among "7 kg", or "3%" among bare
 * numbers. Different units, such as kg and lb, are no error.
 */
final class Notations implements Detector {
    private static final Pattern QUANTITY = Pattern.compile("([$€£¥]? ?)(-?\\d[\\d,]*(?:\\.\\d+)?)(\\D{0,24})");
    private static final int FEWEST_ROWS = 30;
    private static final double NEARLY_ALL = 0.9;
    private static final double MOST = 0.6;
    private static final double SETTLED = 0.8;
    private static final double SURE = 0.96;

    /** What stands around a number. */
    private record Unit(String before, String after) {
        String letters() {
            return (before + after).toLowerCase(Locale.ROOT).replaceAll("[ .]", "");
        }

        String around(String number) {
            return before + number + after;
        }
    }

    private record Quantity(Census.Value value, String number) {}

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (!column.column().type().equals(DataType.TEXT) || column.census().filled() < FEWEST_ROWS) {
            return found;
        }
        Map<Unit, List<Quantity>> units = new LinkedHashMap<>();
        Map<Unit, Double> shares = new HashMap<>();
        double rows = column.weight();
        for (Census.Value value : column.values()) {
            Matcher parts = QUANTITY.matcher(value.text());
            if (parts.matches()) {
                Unit unit = new Unit(parts.group(1), parts.group(3));
                units.computeIfAbsent(unit, unused -> new ArrayList<>()).add(new Quantity(value, parts.group(2)));
                shares.merge(unit, (double) value.weight() / rows, Double::sum);
            }
        }
        if (units.size() < 2 || shares.values().stream().mapToDouble(it -> it).sum() < NEARLY_ALL) {
            return found;
        }
        Unit usual = Collections.max(units.keySet(), Comparator.comparingDouble(it -> shares.getOrDefault(it, 0.0)));
        double usualShare = shares.getOrDefault(usual, 0.0);
        DoublePredicate isUsual = Outliers.bulk(column);
        units.forEach((unit, quantities) -> {
            boolean isRare = 20 * shares.getOrDefault(unit, 0.0) < usualShare;
            double error = unit.equals(usual) ? 0 : error(unit, usual, usualShare, isRare);
            if (error == 0) {
                return;
            }
            for (Quantity quantity : quantities) {
                String meant = usual.around(quantity.number());
                // A stray letter may stand for a digit, and a stray unit may change the number's size.
                boolean keepsNumber = !usual.letters().isEmpty()
                        && unit.after().length() == usual.after().length()
                        && Mistyping.isNear(unit.after(), usual.after());
                boolean dropsSign = usual.letters().isEmpty()
                        && unit.letters().matches("[$€£¥%]")
                        && isUsual.test(Outliers.position(DataType.DOUBLE, quantity.number()));
                // Where the column has not settled on a notation, its commonest may not be the one that is wanted.
                Finding.Repair repair =
                        new Finding.Repair(meant, (keepsNumber || dropsSign) && usualShare >= SETTLED ? SURE : 0.6);
                String why = "most of its column would write this as " + Finding.quoted(meant);
                found.put(quantity.value().text(), new Finding(Finding.Kind.NOTATION, error, why, repair));
            }
        });
        return found;
    }

    static boolean isSure(Finding finding) {
        return finding.repair() != null && finding.repair().chance() >= SURE;
    }

    private static double error(Unit unit, Unit usual, double usualShare, boolean isRare) {
        String own = unit.letters();
        String common = usual.letters();
        if (common.isEmpty()) {
            // House numbers and seats have a letter by right.
            boolean isSuffix = unit.after().length() == 1
                    && Character.isLetter(unit.after().charAt(0));
            return usualShare >= MOST && !isSuffix ? 0.8 : 0;
        } else if (own.isEmpty()) {
            return usualShare >= MOST ? 0.7 : 0;
        } else if ((own + "s").equals(common) || (common + "s").equals(own)) {
            return 0;
        } else if (own.equals(common) || (isRare && common.length() > 3 && Mistyping.isNear(own, common))) {
            return 0.9;
        }
        boolean isSpeltOut = common.length() > 1
                && own.length() > 1
                && (Respellings.abbreviates(own, common) || Respellings.abbreviates(common, own));
        return isSpeltOut ? 0.7 : 0;
    }
}
