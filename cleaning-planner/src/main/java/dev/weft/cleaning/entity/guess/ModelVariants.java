package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Plain;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells variants of a thing, such as two models of one camera, from duplicates. The name of each variant has a number or
 * a code that the other record has nowhere, while a duplicate mostly just leaves one out.
 */
final class ModelVariants {
    private static final int LONGEST_RECORD = 500;

    private final String[][] codes;
    private final String[] squeezed;

    ModelVariants(CorpusReading reading, Work work) {
        int size = reading.corpus().size();
        codes = new String[size][];
        squeezed = new String[size];
        work.inParallel("Reading model numbers", size, () -> record -> {
            List<ColumnValues> columns = reading.columnsOf(record);
            List<String> texts = reading.texts(record);
            codes[record] = IntStream.range(0, texts.size())
                    .filter(at -> columns.get(at).isName(texts.get(at)) && ColumnValues.hasDigit(texts.get(at)))
                    .mapToObj(texts::get)
                    .flatMap(text -> Arrays.stream(text.split(" ")))
                    .filter(ColumnValues::hasDigit)
                    .map(Plain::squeezed)
                    .toArray(String[]::new);
            String whole = codes[record].length == 0 ? "" : Plain.squeezed(String.join("", texts));
            squeezed[record] = whole.substring(0, Math.min(whole.length(), LONGEST_RECORD));
        });
    }

    boolean are(int one, int other) {
        return lacks(one, other) && lacks(other, one);
    }

    private boolean lacks(int record, int owner) {
        for (String code : codes[owner]) {
            if (!squeezed[record].contains(code)
                    && !Arrays.asList(codes[record]).contains(code)) {
                return true;
            }
        }
        return false;
    }
}
