package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.Label;

/**
 * What a model that never saw a label makes of its pair.
 *
 * @param matched whether that model's result has the pair
 */
public record HeldOut(Label label, float chance, boolean matched) {
    boolean isWrong() {
        return matched != label.same();
    }
}
