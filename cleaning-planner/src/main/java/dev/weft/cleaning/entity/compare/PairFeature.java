package dev.weft.cleaning.entity.compare;

/** One number that is worked out for every pair. */
public record PairFeature(Attribute attribute, Metric metric, View view) {
    /**
     * Whether a feature is the metric itself, or its standing among the other candidates of a record. Within one input,
     * "left" is the record for which the pair stands better.
     */
    public enum View {
        VALUE(""),
        /** One half, plus half the lead over the record's best other candidate. */
        LEFT_MARGIN(", lead for the left record"),
        RIGHT_MARGIN(", lead for the right record"),
        /** One over the pair's rank among the record's candidates. */
        LEFT_RANK(", rank for the left record"),
        RIGHT_RANK(", rank for the right record");

        private final String words;

        View(String words) {
            this.words = words;
        }
    }

    /** Such as {@code title: words contained}. */
    public String name() {
        return attribute.name() + ": " + metric.words() + view.words;
    }
}
