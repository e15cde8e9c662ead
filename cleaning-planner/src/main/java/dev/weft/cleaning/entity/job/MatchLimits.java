package dev.weft.cleaning.entity.job;

import com.google.errorprone.annotations.FormatMethod;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.entity.data.Corpus;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Refuses a match before it starts on what it could not finish. */
final class MatchLimits {
    static final int MOST_RECORDS = 10_000_000;
    static final int MOST_COLUMNS = 200;

    /** For tables of fixed size, and for the rest of Weft. */
    private static final long BYTES_AT_LEAST = 100L << 20;

    private static final int BYTES_A_VALUE = 48;

    /** The text itself, its plain form and its words. */
    private static final int BYTES_A_CHARACTER = 3;

    /** A trigram with its weight and its posting. Of more than so many, each stage keeps a share. */
    private static final int BYTES_A_TOKEN = 8;

    private static final long MOST_TOKENS = 160_000_000;

    /** A record's neighbours while they are found, sorted and guessed at. */
    private static final int BYTES_A_RECORD = 500;

    /** Besides its features: the pair, its chances, and its places in the graph of clusters. */
    private static final int BYTES_A_CANDIDATE = 40;

    private MatchLimits() {}

    static void checkSize(Corpus corpus) {
        if (corpus.size() > MOST_RECORDS) {
            throw refusal(
                    "The match has %,d rows, and the limit is %,d. Match a part of them, such as one region.",
                    corpus.size(), MOST_RECORDS);
        }
        for (Corpus.Input input : corpus.inputs()) {
            if (input.columns().size() > MOST_COLUMNS) {
                throw refusal(
                        "An input of the match has %,d columns, and the limit is %,d. Match a query that selects those"
                                + " which tell the rows apart.",
                        input.columns().size(), MOST_COLUMNS);
            }
        }
    }

    static void checkHeapForSearch(Corpus corpus) {
        checkHeap(corpus, bytesOfText(corpus) + (long) corpus.size() * BYTES_A_RECORD);
    }

    static void checkHeapForFeatures(Corpus corpus, long candidates, int features) {
        checkHeap(corpus, bytesOfText(corpus) + candidates * (features + BYTES_A_CANDIDATE));
    }

    private static long bytesOfText(Corpus corpus) {
        long values = 0;
        long characters = 0;
        for (Corpus.Input input : corpus.inputs()) {
            for (@Nullable String[] row : input.rows()) {
                for (String value : row) {
                    if (value != null) {
                        values++;
                        characters += value.length();
                    }
                }
            }
        }
        return values * BYTES_A_VALUE
                + characters * BYTES_A_CHARACTER
                + Math.min(characters, MOST_TOKENS) * BYTES_A_TOKEN;
    }

    private static void checkHeap(Corpus corpus, long growing) {
        long needed = BYTES_AT_LEAST + growing;
        long heap = Runtime.getRuntime().maxMemory();
        if (needed > heap) {
            throw refusal(
                    "Matching these %,d rows needs a heap of about %,d MB, and there are %,d MB. IGNORE long columns,"
                            + " match fewer rows, or set WEFT_JAVA_OPTS=-Xmx%dm.",
                    corpus.size(), needed >> 20, heap >> 20, (needed + needed / 2) >> 20);
        }
    }

    @FormatMethod
    private static WeftException refusal(String format, Object... values) {
        return new WeftException(ErrorCode.LIMIT_EXCEEDED, String.format(Locale.ROOT, format, values));
    }
}
