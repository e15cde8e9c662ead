package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.Features;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Terms;
import dev.weft.cleaning.entity.data.Work;
import java.util.List;
import java.util.function.Supplier;

/** What no label changes. Each part is read or built when it is first wanted. */
final class Groundwork {
    final Corpus corpus;
    final Terms terms;
    final Stages stages;
    final Work work;

    /** Each record with those nearest to it. */
    final Candidates neighbours;

    private final HashCode stated;
    private final Supplier<Alignment> alignment;
    private final Supplier<Features> features;

    Groundwork(Corpus corpus, Terms terms, Stages stages, Work work) {
        this.corpus = corpus;
        this.terms = terms;
        this.stages = stages;
        this.work = work;
        HashCode records = Digests.of(corpus);
        stated = Digests.of(records, terms);
        alignment = Suppliers.memoize(() -> Alignment.of(corpus, terms));
        features = Suppliers.memoize(() -> Features.of(corpus, alignment()));
        neighbours = new Candidates(
                this,
                "",
                stated,
                () -> stages.get("neighbours", records, Formats.PAIRS, () -> {
                    Limits.checkHeapForSearch(corpus);
                    return Neighbours.find(corpus, work);
                }));
    }

    Alignment alignment() {
        return alignment.get();
    }

    Features features() {
        return features.get();
    }

    /** The neighbours and these pairs. */
    Candidates widened(PairList more) {
        return new Candidates(
                this,
                "wider-",
                Digests.of(stated, more),
                () -> neighbours.guess().chances().pairs().union(more));
    }

    /** A stage that rests on these labels as well. */
    <T> T stage(String kind, List<Label> labels, Format<T> format, Supplier<T> build) {
        return stages.get(kind, Digests.of(stated, labels), format, build);
    }
}
