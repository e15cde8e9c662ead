package dev.weft.benchmarks.keys;

import dev.weft.linkage.link.model.Features;

/** An inclusion of which it is known whether it is a foreign key. */
record Labelled(Features features, boolean isKey) {}
