package dev.weft.benchmarks.lake;

import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Words for names and values. Some are common to the whole lake, and most are made up from syllables. */
final class Vocabulary {
    static final List<String> THINGS = words("""
            customer order invoice product supplier shipment warehouse employee project contract ticket device sensor
            patient visit claim policy account payment vehicle route driver course student exam building room lease
            permit inspection sample batch recipe machine campaign lead vendor asset grant donor event venue booking
            flight parcel depot meter tariff outage crop field harvest license branch audit survey clinic""");
    static final List<String> QUALITIES = words("""
            net gross planned actual first last min max daily total base local peak initial final average target
            primary backup internal""");
    static final List<String> STATUSES = words("active pending closed cancelled archived");

    private static final List<String> SYLLABLES = words("""
            ba be bi bo bur ca cel cor da den di dor fa fen fi ga gil gor ha hel jo ka kin ko la len li lo lum ma mer
            mi mon na nel no pa per pi qua ra ren ri ro sa sel si sto ta ter ti tor va ven vi wa xe ya zo zu""");

    private Vocabulary() {}

    static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The same word for the same number, and another for each other. */
    static String word(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = number + SYLLABLES.size(); rest > 0; rest /= SYLLABLES.size()) {
            word.append(SYLLABLES.get(rest % SYLLABLES.size()));
        }
        return word.toString();
    }

    static String properNoun(int number) {
        String word = word(number);
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    /** A number below the bound, small ones far more often, as with the words of a language. */
    static int skewed(int bound, Random random) {
        return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
    }
}
