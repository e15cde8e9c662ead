package dev.weft.linkage.link.model;

import java.util.EnumMap;
import java.util.Map;

/** A value for each {@link Feature}. */
public final class Features {
    private final Map<Feature, Double> values = new EnumMap<>(Feature.class);

    /** What is not given is 0. */
    public Features(Map<Feature, Double> given) {
        given.forEach((feature, value) -> values.put(feature, Math.max(0, Math.min(1, value))));
    }

    public double get(Feature feature) {
        Double value = values.get(feature);
        return value == null ? 0 : value;
    }
}
