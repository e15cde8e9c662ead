package dev.weft.cleaning.entity.data;

import java.util.List;

/** What people said of two records, after any vote. The left has the lesser number. */
public record Label(int left, int right, boolean same) {
    /** The pairs that these labels are on. */
    public static PairList pairs(List<Label> labels) {
        return PairList.of(labels.stream().mapToLong(label -> PairList.pack(label.left, label.right)));
    }
}
