package dev.weft.mediator.workflow.script;

import java.util.Map;
import java.util.TreeMap;

/** Replaces stretches of a text that do not overlap, and keeps all else as it was typed. */
public final class Replacements {
    private final String text;
    private final Map<Integer, Map.Entry<Integer, String>> byStart = new TreeMap<>();

    public Replacements(String text) {
        this.text = text;
    }

    public void replace(int start, int end, String by) {
        // A quote needs no space beside it, but what takes its place may.
        String before = start > 0 && Character.isLetterOrDigit(text.charAt(start - 1)) ? " " : "";
        String after = end < text.length() && Character.isLetterOrDigit(text.charAt(end)) ? " " : "";
        byStart.put(start, Map.entry(end, before + by + after));
    }

    public String applied() {
        StringBuilder edited = new StringBuilder();
        int done = 0;
        for (var edit : byStart.entrySet()) {
            edited.append(text, done, edit.getKey()).append(edit.getValue().getValue());
            done = edit.getValue().getKey();
        }
        return edited.append(text, done, text.length()).toString();
    }
}
