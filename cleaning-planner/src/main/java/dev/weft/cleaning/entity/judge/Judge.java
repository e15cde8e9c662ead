package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Terms;
import java.util.List;
import java.util.Optional;

/** Judges a result. */
public final class Judge {
    private Judge() {}

    public static Verdict verdict(Terms terms, List<Label> labels, ScoredPairs result) {
        return new Verdict(
                Optional.empty(),
                labels.size() >= terms.budget()
                        ? new Advice(Advice.Kind.BUDGET_SPENT, "The budget of labels is spent.")
                        : new Advice(Advice.Kind.MORE_WILL_HELP, "More answers should help."),
                List.of(),
                result.pairs().size() == 0 ? Optional.of("No two records are alike enough.") : Optional.empty());
    }
}
