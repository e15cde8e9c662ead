package dev.weft.cleaning.entity.compare;

import dev.weft.adapters.data.Progress;
import dev.weft.cleaning.entity.compare.Attribute.Kind;
import dev.weft.cleaning.entity.compare.PairFeature.View;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** What is measured on the pairs of a corpus. The first feature is the cosine of the whole records' trigrams. */
public final class PairFeatures {
    private static final String STAGE = "Comparing records";

    /** Attributes get features of their own while records times features stay below this. */
    private static final int ROOM = 72_000_000;

    private static final int FEWEST = 48;
    private static final int MOST = 200;

    /** The share of a text's values that must hold numbers or codes for those to be measured. */
    private static final double SOME = 0.1;

    private final Corpus corpus;
    private final List<Plan> plans;

    /**
     * How one attribute is measured.
     *
     * @param ranked whether its first metric is also set against those of each record's other candidates
     */
    private record Plan(Attribute attribute, List<Gauge> gauges, boolean ranked) {
        List<PairFeature> features() {
            List<PairFeature> features = new ArrayList<>();
            gauges.forEach(gauge ->
                    gauge.metrics.forEach(metric -> features.add(new PairFeature(attribute, metric, View.VALUE))));
            if (ranked) {
                CandidateRanks.VIEWS.forEach(view ->
                        features.add(new PairFeature(attribute, features.get(0).metric(), view)));
            }
            return features;
        }
    }

    private PairFeatures(Corpus corpus, List<Plan> plans) {
        this.corpus = corpus;
        this.plans = plans;
    }

    /** Chooses the features, from a sample of the records. */
    public static PairFeatures of(Corpus corpus, Alignment alignment) {
        List<Plan> plans = new ArrayList<>(List.of(plan(corpus, Attribute.wholeRecord(corpus), true)));
        int room = Math.max(FEWEST, Math.min(MOST, ROOM / Math.max(1, corpus.size())))
                - plans.get(0).features().size();
        for (Attribute attribute : alignment.attributes()) {
            Plan plan = plan(corpus, attribute, plans.size() == 1);
            room -= plan.features().size();
            if (room < 0) {
                break;
            }
            plans.add(plan);
        }
        return new PairFeatures(corpus, plans);
    }

    public List<PairFeature> list() {
        return plans.stream().flatMap(plan -> plan.features().stream()).toList();
    }

    /**
     * Measures all the candidates of a match, among which ranks and margins are taken. Each call reads every record. It
     * goes gauge by gauge, so that only one prepared form of one attribute is in memory.
     */
    public FeatureTable compute(PairList pairs, Work work) {
        List<byte[]> columns = new ArrayList<>();
        int total = list().size();
        for (Plan plan : plans) {
            int first = columns.size();
            String[] texts = plan.attribute().texts(corpus);
            for (Gauge gauge : plan.gauges()) {
                work.reached(STAGE, columns.size(), total);
                Gauge.Reader reader = gauge.prepare(corpus, plan.attribute(), texts);
                columns.addAll(fill(
                        gauge.metrics.size(),
                        pairs,
                        work,
                        (values, pair) -> reader.read(pairs.left(pair), pairs.right(pair), values)));
            }
            if (plan.ranked()) {
                CandidateRanks ranks = new CandidateRanks(corpus, pairs, columns.get(first));
                columns.addAll(
                        fill(CandidateRanks.VIEWS.size(), pairs, work, (values, pair) -> ranks.read(pair, values)));
            }
        }
        work.reached(STAGE, total, total);
        return FeatureTable.of(columns);
    }

    private static List<byte[]> fill(int width, PairList pairs, Work work, ObjIntConsumer<float[]> metric) {
        byte[][] columns = new byte[width][pairs.size()];
        // Progress is told in features, and not for each gauge anew.
        new Work(Progress.NONE, work.cancellation()).inParallel(STAGE, pairs.size(), () -> {
            float[] values = new float[Math.max(width, Gauge.MOST_METRICS)];
            return pair -> {
                metric.accept(values, pair);
                for (int column = 0; column < width; column++) {
                    columns[column][pair] = FeatureTable.encode(values[column]);
                }
            };
        });
        return Arrays.asList(columns);
    }

    private static Plan plan(Corpus corpus, Attribute attribute, boolean ranked) {
        List<Gauge> gauges = new ArrayList<>(
                switch (attribute.kind()) {
                    case RECORD -> List.of(Gauge.TRIGRAMS, Gauge.WORDS);
                    case TEXT -> List.of(Gauge.TRIGRAMS, Gauge.WORDS, Gauge.SPELLING);
                    case SHORT_TEXT -> List.of(Gauge.TRIGRAMS, Gauge.SPELLING);
                    case NUMBER, DATE -> List.of(Gauge.SPELLING, Gauge.QUANTITY);
                });
        if (attribute.kind() == Kind.RECORD || attribute.kind() == Kind.TEXT) {
            Sample sample = Sample.of(corpus, attribute);
            if (sample.share(text -> Cut.NUMBERS.terms(text).length > 0) >= SOME) {
                gauges.add(Gauge.NUMBERS);
            }
            if (sample.share(text -> !ModelNumbers.in(text).isEmpty()) >= SOME) {
                gauges.add(Gauge.CODES);
            }
        }
        return new Plan(attribute, gauges, ranked);
    }
}
