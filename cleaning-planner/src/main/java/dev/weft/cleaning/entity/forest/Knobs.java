package dev.weft.cleaning.entity.forest;

import java.util.HashMap;
import java.util.Map;

public final class Knobs {
    public static final Map<String, Double> SET = new HashMap<>();

    public static double get(String name, double usual) {
        return SET.getOrDefault(name, usual);
    }
}
