package dev.weft.web.page.graph;

import dev.weft.mediator.LinkedTable;
import java.util.List;
import java.util.Map;

/**
 * The colour and shape of a source in all drawings. Their numbers have no common factor, so 42 sources differ.
 *
 * @param tone a class of drawing.css
 * @param shape as Cytoscape names it
 * @param outline the same shape for SVG: the corners of a polygon, within -1 and 1
 */
public record StoreLook(String tone, String shape, String outline) {
    private static final int TONES = 6;
    private static final List<Map.Entry<String, String>> SHAPES = List.of(
            Map.entry("rectangle", "-0.85 -0.85 0.85 -0.85 0.85 0.85 -0.85 0.85"),
            Map.entry("diamond", "0 -1 1 0 0 1 -1 0"),
            Map.entry("triangle", "0 -1 1 0.85 -1 0.85"),
            Map.entry("hexagon", "-0.5 -0.87 0.5 -0.87 1 0 0.5 0.87 -0.5 0.87 -1 0"),
            Map.entry("vee", "-1 -1 0 -0.33 1 -1 0 1"),
            Map.entry("rhomboid", "-1 -1 0.33 -1 1 1 -0.33 1"),
            Map.entry("tag", "-1 -1 0.25 -1 1 0 0.25 1 -1 1"));

    public static StoreLook of(LinkedTable table) {
        Map.Entry<String, String> shape = SHAPES.get(Math.floorMod(table.store(), SHAPES.size()));
        return new StoreLook("tone-" + Math.floorMod(table.store(), TONES), shape.getKey(), shape.getValue());
    }
}
