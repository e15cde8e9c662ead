package dev.weft.linkage.link;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.candidate.CandidateFinder;
import dev.weft.linkage.link.candidate.Containment;
import dev.weft.linkage.link.candidate.FeatureExtractor;
import dev.weft.linkage.link.candidate.Proposal;
import dev.weft.linkage.link.candidate.Series;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An inclusion as the classifier sees it, for a learner to label and train on. */
public record TrainingExample(TableName from, List<String> columns, TableName to, List<String> key, Features features) {
    private static final double WEAK = 0.6;
    private static final int WEAK_PER_EXAMPLE = 8;

    /**
     * The inclusions among some tables, however unlikely. Most are judged from the sketches. Compound
     * ones need a join each, so of the many that pair up any small numbers only a sample is taken.
     */
    public static List<TrainingExample> among(PlanRunner runner, List<TableProfile> tables) {
        CandidateFinder finder = new CandidateFinder(tables);
        List<Proposal> proposals = tables.stream()
                .flatMap(table -> finder.from(table.name()).stream())
                .toList();
        FeatureExtractor extractor = new FeatureExtractor(proposals, new Series(tables));
        OverlapMeter meter = new OverlapMeter(runner, Map.of());
        List<TrainingExample> examples = new ArrayList<>();
        int weak = 0;
        for (Proposal proposal : proposals) {
            if (!proposal.estimate().isInclusion() || (proposal.weakness() > WEAK && weak++ % WEAK_PER_EXAMPLE > 0)) {
                continue;
            }
            PossibleReference candidate = PossibleReference.of(proposal);
            ColumnProfile key = candidate.key().get(0);
            boolean unsure = proposal.isCompound()
                    || (!key.sketch().isComplete() && !key.valueType().isInteger());
            Containment containment =
                    unsure ? Inclusion.containment(meter.measure(candidate).orElseThrow()) : proposal.estimate();
            if (containment.isInclusion()) {
                Ends ends = candidate.ends();
                examples.add(new TrainingExample(
                        ends.from(), ends.columns(), ends.to(), ends.key(), extractor.of(proposal, containment)));
            }
        }
        return examples;
    }
}
