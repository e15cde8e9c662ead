package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.PairFeatures;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.function.Supplier;

/** What no label changes. Each part is read or built when it is first wanted. */
final class Groundwork {
    final Corpus corpus;
    final MatchTerms terms;
    final Stages stages;
    final Work work;

    /** Of the records and the terms. */
    final HashCode digest;

    private final HashCode records;
    private final Supplier<Alignment> alignment;
    private final Supplier<PairFeatures> features;

    Groundwork(Corpus corpus, MatchTerms terms, Stages stages, Work work) {
        this.corpus = corpus;
        this.terms = terms;
        this.stages = stages;
        this.work = work;
        records = Digests.of(corpus);
        digest = Digests.of(records, terms);
        alignment = Suppliers.memoize(() -> stages.get("alignment", digest, StageFormats.ALIGNMENT, () -> {
            work.reached("Aligning columns", 0, 1);
            Alignment found = Alignment.of(corpus, terms);
            work.reached("Aligning columns", 1, 1);
            return found;
        }));
        features = Suppliers.memoize(() -> PairFeatures.of(corpus, alignment()));
    }

    Alignment alignment() {
        return alignment.get();
    }

    PairFeatures features() {
        return features.get();
    }

    PairList neighbours() {
        return stages.get("neighbours", records, StageFormats.PAIRS, () -> {
            MatchLimits.checkHeapForSearch(corpus);
            return Neighbours.find(corpus, work);
        });
    }
}
