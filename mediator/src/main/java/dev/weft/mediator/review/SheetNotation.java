package dev.weft.mediator.review;

import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.Notation.DateOrder;
import dev.weft.adapters.inference.Notation.DecimalMark;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one worksheet writes decimals and dates, as far as its lines prove it. */
final class SheetNotation {
    private final Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);

    /** Learns from a number or date that has only one reading, such as 12,5 or 25/12/2024. */
    void learn(String text) {
        keepIfOne(Interpretations.numbers(Notation.trim(text)).keySet(), marks);
        keepIfOne(Interpretations.moments(Notation.trim(text)).keySet(), orders);
    }

    /** Learns from what a text that Weft wrote has become. */
    void learn(@Nullable String original, @Nullable String found) {
        if (original == null || found == null || original.equals(found)) {
            return;
        }
        BigDecimal number = Interpretations.numbers(original).get(DecimalMark.POINT);
        Map<DecimalMark, BigDecimal> numbers = Interpretations.numbers(found);
        numbers.values().removeIf(other -> number == null || other.compareTo(number) != 0);
        keepIfOne(numbers.keySet(), marks);

        List<LocalDateTime> meant =
                Interpretations.moments(original).values().stream().distinct().toList();
        Map<DateOrder, LocalDateTime> moments = Interpretations.moments(found);
        moments.values()
                .removeIf(other -> meant.size() != 1
                        || !other.toLocalDate().equals(meant.get(0).toLocalDate()));
        keepIfOne(moments.keySet(), orders);
    }

    private static <T> void keepIfOne(Set<T> possible, Set<T> proven) {
        if (possible.size() == 1) {
            proven.addAll(possible);
        }
    }

    /** What a number may mean here. One in Weft's own spelling is in doubt only among decimal commas. */
    List<BigDecimal> numbers(String text) {
        Map<DecimalMark, BigDecimal> numbers = Interpretations.numbers(text);
        if (numbers.size() > 1 && !text.contains(",")) {
            numbers.keySet().removeIf(mark -> mark == DecimalMark.COMMA && !marks.contains(mark));
        } else if (numbers.size() > 1 && marks.size() == 1) {
            numbers.keySet().retainAll(marks);
        }
        return numbers.values().stream().distinct().toList();
    }

    /** What a date may mean here. */
    List<LocalDateTime> moments(String text) {
        Map<DateOrder, LocalDateTime> moments = Interpretations.moments(text);
        if (moments.size() > 1 && orders.size() == 1) {
            moments.keySet().retainAll(orders);
        }
        return moments.values().stream().distinct().toList();
    }
}
