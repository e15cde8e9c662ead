package dev.weft.benchmarks.keys;

import com.google.common.primitives.Doubles;
import dev.weft.linkage.link.model.Feature;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.link.model.LinkModel;
import dev.weft.linkage.link.model.LogisticModel;
import dev.weft.linkage.link.model.LogisticModel.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tribuo.Model;
import org.tribuo.MutableDataset;
import org.tribuo.Trainer;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.dtree.CARTClassificationTrainer;
import org.tribuo.classification.dtree.impurity.GiniIndex;
import org.tribuo.classification.liblinear.LibLinearClassificationModel;
import org.tribuo.classification.liblinear.LibLinearClassificationTrainer;
import org.tribuo.classification.liblinear.LinearClassificationType;
import org.tribuo.classification.liblinear.LinearClassificationType.LinearType;
import org.tribuo.classification.mnb.MultinomialNaiveBayesTrainer;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** The ways to train a classifier: the four of the paper, and logistic regression. */
enum Learner {
    NAIVE_BAYES,
    SVM,
    DECISION_TREE,
    DECISION_TABLE,
    LOGISTIC_REGRESSION;

    private static final Label KEY = new Label("foreign key");
    private static final Label CHANCE = new Label("chance");

    /** Every feature and every product of two, by name. With them, a linear model is one of the second degree. */
    private static final Map<String, Term> TERMS = terms();

    static Learner named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    LinkModel train(List<Labelled> examples) {
        return switch (this) {
            case NAIVE_BAYES -> probabilities(new MultinomialNaiveBayesTrainer(), examples, Learner::bins);
            case SVM -> linear(LinearType.L2R_L2LOSS_SVC, 0.05, examples);
            case DECISION_TREE ->
                probabilities(
                        new CARTClassificationTrainer(10, 10, 0, 1, new GiniIndex(), 1), examples, Learner::plain);
            case DECISION_TABLE -> DecisionTable.train(examples);
            case LOGISTIC_REGRESSION -> logistic(examples);
        };
    }

    /** The penalty on the weights' sum leaves most of them at 0. */
    static LogisticModel logistic(List<Labelled> examples) {
        return linear(LinearType.L1R_LR, 1, examples);
    }

    private static LogisticModel linear(LinearType type, double cost, List<Labelled> examples) {

        var trainer = new LibLinearClassificationTrainer(new LinearClassificationType(type), cost, 1000, 0.001);
        var model = (LibLinearClassificationModel) trainer.train(dataset(examples, Learner::products));
        var inner = model.getInnerModels().get(0);
        double[] weights = inner.getFeatureWeights();
        double sign = model.getOutputIDInfo().getID(KEY) == inner.getLabels()[0] ? 1 : -1;
        List<Term> terms = new ArrayList<>();
        for (int at = 0; at < weights.length; at++) {
            // The last weight is the bias.
            List<Feature> factors = at >= model.getFeatureIDMap().size()
                    ? List.of()
                    : Objects.requireNonNull(
                                    TERMS.get(model.getFeatureIDMap().get(at).getName()))
                            .factors();
            double weight = Math.round(1000 * sign * weights[at]) / 1000.0;
            if (weight != 0) {
                terms.add(new Term(weight, factors));
            }
        }
        terms.sort(Comparator.comparingDouble(term -> -Math.abs(term.weight())));
        return new LogisticModel(terms);
    }

    private static LinkModel probabilities(
            Trainer<Label> trainer, List<Labelled> examples, Function<Features, Map<String, Double>> inputs) {
        Model<Label> model = trainer.train(dataset(examples, inputs));
        return features -> model.predict(example(LabelFactory.UNKNOWN_LABEL, inputs.apply(features)))
                .getOutputScores()
                .getOrDefault(KEY.getLabel(), new Label("", 0))
                .getScore();
    }

    private static MutableDataset<Label> dataset(
            List<Labelled> examples, Function<Features, Map<String, Double>> inputs) {
        LabelFactory labels = new LabelFactory();
        MutableDataset<Label> dataset =
                new MutableDataset<>(new SimpleDataSourceProvenance("inclusions", labels), labels);
        examples.forEach(each -> dataset.add(example(each.isKey() ? KEY : CHANCE, inputs.apply(each.features()))));
        return dataset;
    }

    private static ArrayExample<Label> example(Label label, Map<String, Double> inputs) {
        return new ArrayExample<>(label, inputs.keySet().toArray(String[]::new), Doubles.toArray(inputs.values()));
    }

    private static Map<String, Double> plain(Features features) {
        return Stream.of(Feature.values()).collect(Collectors.toMap(Feature::toString, features::get));
    }

    private static Map<String, Double> bins(Features features) {
        return Stream.of(Feature.values())
                .collect(Collectors.toMap(
                        feature -> feature + " " + DecisionTable.bin(features, feature), feature -> 1.0));
    }

    private static Map<String, Double> products(Features features) {
        Map<String, Double> products = new LinkedHashMap<>();
        TERMS.forEach((name, term) -> {
            double product = term.of(features);
            if (product != 0) {
                products.put(name, product);
            }
        });
        return products;
    }

    private static Map<String, Term> terms() {
        Map<String, Term> terms = new TreeMap<>();
        for (Feature first : Feature.values()) {
            terms.put(first.toString(), new Term(1, List.of(first)));
            EnumSet.allOf(Feature.class).stream()
                    .filter(second -> first.compareTo(second) < 0)
                    .forEach(second -> terms.put(first + " " + second, new Term(1, List.of(first, second))));
        }
        return terms;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
