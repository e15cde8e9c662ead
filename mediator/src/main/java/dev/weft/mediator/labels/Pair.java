package dev.weft.mediator.labels;

import dev.weft.cleaning.entity.data.Label;

/** Two records of a corpus, left and right as the match's own table has them. {@link MatchRows#pair} makes one. */
public record Pair(int left, int right) {
    Label labelled(boolean same) {
        return new Label(Math.min(left, right), Math.max(left, right), same);
    }
}
