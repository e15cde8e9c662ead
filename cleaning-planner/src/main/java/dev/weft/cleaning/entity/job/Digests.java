package dev.weft.cleaning.entity.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up what a stage depends on. Each digest takes in the one before it. */
final class Digests {
    /** Stands for the build, so that no stage outlives the code that made it, and nobody has to count versions. */
    private static final HashCode LEARNER = learner();

    private Digests() {}

    static HashCode of(Corpus corpus) {
        Hasher hasher = after(LEARNER);
        for (Corpus.Input input : corpus.inputs()) {
            put(hasher, input.columns().toString());
            hasher.putInt(input.rows().size());
            for (@Nullable String[] row : input.rows()) {
                for (String value : row) {
                    put(hasher, value);
                }
            }
        }
        return hasher.hash();
    }

    /** The budget changes no stage, so raising it costs nothing. */
    static HashCode of(HashCode records, MatchTerms terms) {
        Hasher hasher = after(records).putLong(terms.seed());
        put(hasher, terms.cardinality() + " " + terms.compared());
        return hasher.hash();
    }

    static HashCode of(HashCode terms, List<Label> labels) {
        Hasher hasher = after(terms);
        labels.forEach(
                label -> hasher.putInt(label.left()).putInt(label.right()).putBoolean(label.same()));
        return hasher.hash();
    }

    static HashCode of(HashCode terms, PairList pairs) {
        Hasher hasher = after(terms);
        pairs.packed().forEach(hasher::putLong);
        return hasher.hash();
    }

    private static Hasher after(HashCode before) {
        return Hashing.sha256().newHasher().putBytes(before.asBytes());
    }

    private static void put(Hasher hasher, @Nullable String value) {
        if (value == null) {
            hasher.putInt(-1);
        } else {
            byte[] bytes = value.getBytes(UTF_8);
            hasher.putInt(bytes.length).putBytes(bytes);
        }
    }

    private static HashCode learner() {
        Path code = Path.of(URI.create(Digests.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Hasher hasher = Hashing.sha256().newHasher();
        try (Stream<Path> files = Files.walk(code)) {
            files.sorted()
                    .map(Path::toFile)
                    .forEach(file -> hasher.putLong(file.length()).putLong(file.lastModified()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return hasher.hash();
    }
}
