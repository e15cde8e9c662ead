package dev.weft.linkage.semantic;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;

/**
 * Gives a column its type while testing few values. A type whose alphabet or length rules out too many sampled rows is
 * never tested. The others are tested row by row until the outcome is clear, and only one that is still close to the
 * threshold at the end of the sample is tested on the whole column.
 */
public final class TypeInference {
    /** After any one row, the chance that a verdict from the sample is wrong is below e to the minus this. */
    private static final double CERTAINTY = 16;

    /** All of a column's distinct values, each with its number of rows. */
    public interface Counts {
        void forEach(ObjLongConsumer<String> action);
    }

    private enum Verdict {
        HOLDS,
        FAILS,
        OPEN
    }

    private final double threshold;
    private final long rows;
    private final List<String> sample;

    private TypeInference(double threshold, RowSample sample) {
        this.threshold = threshold;
        this.rows = sample.rows();
        this.sample = sample.values();
    }

    /** The first type that holds for a column with these words in its name. */
    public static Optional<SemanticType> infer(TypeLibrary library, List<String> words, RowSample sample, Counts all) {
        if (sample.rows() == 0) {
            return Optional.empty();
        }
        TypeInference column = new TypeInference(library.threshold(), sample);
        Clues clues = new Clues(words, column.sample);
        return library.types().stream()
                .filter(type -> column.holds(type, clues, all))
                .findFirst();
    }

    /** Whether a value, as it is stored, is neither of a type nor blank. */
    public static boolean isMisfit(SemanticType type, String stored) {
        String value = Operations.trimmed(stored);
        return !value.isEmpty() && !(type.hints().admit(value) && type.fits(value));
    }

    private boolean holds(SemanticType type, Clues clues, Counts all) {
        Hints hints = type.hints();
        if (onSample(value -> !hints.admit(value)) == Verdict.FAILS) {
            return false;
        }
        Verdict verdict = onSample(value -> isMisfit(type, value));
        return verdict != Verdict.FAILS && type.suits(clues) && (verdict == Verdict.HOLDS || onAll(type, all));
    }

    private Verdict onSample(Predicate<String> misfit) {
        int tested = 0;
        int misfits = 0;
        for (String value : sample) {
            tested++;
            misfits += misfit.test(value) ? 1 : 0;
            if (misfits > mostMisfits(rows)) {
                return Verdict.FAILS;
            }
            double share = 1 - (double) misfits / tested;
            // Chernoff's bound. A column that is sampled whole is simply counted.
            if (rows > sample.size()
                    && tested * (surprise(share, threshold) + surprise(1 - share, 1 - threshold)) > CERTAINTY) {
                return share > threshold ? Verdict.HOLDS : Verdict.FAILS;
            }
        }
        return rows > sample.size() ? Verdict.OPEN : Verdict.HOLDS;
    }

    private static double surprise(double seen, double expected) {
        return seen == 0 ? 0 : seen * Math.log(seen / expected);
    }

    /** Counts the rows anew, since a sample of many values only estimates them. */
    private boolean onAll(SemanticType type, Counts all) {
        long[] filled = {0};
        long[] misfits = {0};
        all.forEach((value, count) -> {
            filled[0] += Operations.trimmed(value).isEmpty() ? 0 : count;
            misfits[0] += isMisfit(type, value) ? count : 0;
        });
        return misfits[0] <= mostMisfits(filled[0]);
    }

    private long mostMisfits(long among) {
        return (long) ((1 - threshold) * (double) among + 1e-6);
    }
}
