package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.guess.Guess;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The file of each kind of stage. */
final class StageFormats {
    static final StageFormat<PairList> PAIRS = StageFormat.ofBytes(StageFormats::writePairs, StageFormats::readPairs);
    static final StageFormat<ScoredPairs> SCORED =
            StageFormat.ofBytes(StageFormats::writeScored, StageFormats::readScored);
    static final StageFormat<FeatureTable> FEATURES = new StageFormat<>(FeatureTable::write, FeatureTable::map);

    static final StageFormat<Guess> GUESS = StageFormat.ofBytes(
            (guess, out) -> {
                writeScored(guess.chances(), out);
                writeText(guess.cardinality().name(), out);
                writeText(guess.nothing().map(Guess.Nothing::name).orElse(""), out);
            },
            in -> new Guess(
                    readScored(in),
                    Cardinality.valueOf(readText(in)),
                    Optional.of(readText(in)).filter(name -> !name.isEmpty()).map(Guess.Nothing::valueOf)));

    static final StageFormat<Alignment> ALIGNMENT = StageFormat.ofBytes(
            (alignment, out) -> {
                out.writeInt(alignment.attributes().size());
                for (Attribute attribute : alignment.attributes()) {
                    writeText(attribute.name(), out);
                    writeText(attribute.kind().name(), out);
                    writePlaces(attribute.left(), out);
                    writePlaces(attribute.right(), out);
                }
            },
            in -> new Alignment(IntStream.range(0, in.getInt())
                    .mapToObj(at -> new Attribute(
                            readText(in), Attribute.Kind.valueOf(readText(in)), readPlaces(in), readPlaces(in)))
                    .toList()));

    private StageFormats() {}

    private static void writePlaces(List<Integer> places, DataOutputStream out) throws IOException {
        out.writeInt(places.size());
        for (int place : places) {
            out.writeInt(place);
        }
    }

    private static List<Integer> readPlaces(ByteBuffer in) {
        return IntStream.range(0, in.getInt()).mapToObj(at -> in.getInt()).toList();
    }

    private static void writeText(String text, DataOutputStream out) throws IOException {
        out.writeInt(text.length());
        out.writeChars(text);
    }

    private static String readText(ByteBuffer in) {
        char[] text = new char[in.getInt()];
        in.asCharBuffer().get(text);
        in.position(in.position() + text.length * Character.BYTES);
        return new String(text);
    }

    private static void writePairs(PairList pairs, DataOutputStream out) throws IOException {
        out.writeInt(pairs.size());
        for (int at = 0; at < pairs.size(); at++) {
            out.writeLong(pairs.packed(at));
        }
    }

    private static PairList readPairs(ByteBuffer in) {
        long[] pairs = new long[in.getInt()];
        Arrays.setAll(pairs, at -> in.getLong());
        return PairList.of(Arrays.stream(pairs));
    }

    private static void writeScored(ScoredPairs scored, DataOutputStream out) throws IOException {
        writePairs(scored.pairs(), out);
        for (int at = 0; at < scored.pairs().size(); at++) {
            out.writeFloat(scored.score(at));
        }
    }

    private static ScoredPairs readScored(ByteBuffer in) {
        PairList pairs = readPairs(in);
        float[] scores = new float[pairs.size()];
        for (int at = 0; at < scores.length; at++) {
            scores[at] = in.getFloat();
        }
        return new ScoredPairs(pairs, scores);
    }
}
